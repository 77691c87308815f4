"""The named methods. Each is a preset of a network, a backward pass, an update rule and a batch size."""

from dataclasses import dataclass

from model.network.learning import Learning
from model.network.rules import Adam, Descent, Rule
from model.recipe import Recipe


@dataclass(frozen=True)
class Method:
    formula: str
    purpose: str
    recipe: Recipe


METHODS = {
    "backprop": Method("Δw = η·S", "The baseline.", Recipe(learning=Learning(Descent()))),
    "adam": Method("", "", Recipe(learning=Learning(Adam(), rate=0.01))),
}
RULES: dict[str, type[Rule]] = {
    method.recipe.learning.rule.name: type(method.recipe.learning.rule) for method in METHODS.values()
}
