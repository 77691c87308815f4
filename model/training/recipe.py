"""A recipe: everything that decides a trained model, apart from the seed."""

from dataclasses import dataclass, field, replace
from typing import Any

from inkdigit.common.errors import require
from inkdigit.network.activations import ACTIVATIONS, WITH_STEEPNESS
from inkdigit.network.architecture import Architecture
from inkdigit.network.hyperparameters import Hyperparameters
from inkdigit.network.methods import METHODS
from inkdigit.network.rules import Rule
from inkdigit.network.settings import check_settings, setting, settings_of


@dataclass(frozen=True)
class Recipe:
    architecture: Architecture = field(default_factory=Architecture)
    hyperparameters: Hyperparameters = field(default_factory=Hyperparameters)
    data: tuple[str, ...] = ("digits",)
    features: str = setting("pixels", "what the net sees", choices=("directions", "pixels", "trajectory"))
    synthetic: int = setting(20_000, "samples that `data=synthetic` stands for", least=1, most=5_000_000)
    distorted: int = setting(0, "distorted copies to add, drawn from the other data", most=5_000_000)
    label_smoothing: float = setting(0.0, "share of each target that is spread over all outputs", most=0.5)

    def __post_init__(self) -> None:
        check_settings(self)
        require(
            (self.features == "trajectory") == (self.architecture.network != "mlp"),
            "`features=trajectory` goes with `network=elman` or jordan, and they with nothing else.",
        )

    def settings(self) -> dict[str, Any]:
        parts = (self, self.architecture, self.hyperparameters, self.hyperparameters.rule)
        values = {name: value for part in parts for name, value in settings_of(part).items()}
        return {"data": self.data, "rule": self.hyperparameters.rule.name, **values}

    def changed(self, rule: type[Rule] | None = None, **given: Any) -> Recipe:
        """This recipe with a user's settings. One that would have no effect is refused."""
        recipe = self.overlaid(rule, **given)
        known, unmet = recipe.settings(), recipe.unmet_needs()
        for name in given:
            require(name in known, f"`{name}` is not a setting of the rule {known['rule']}.")
            require(name not in unmet, f"`{name}` has no effect {unmet.get(name)}.")
        return recipe

    def overlaid(self, rule: type[Rule] | None = None, **given: Any) -> Recipe:

        def with_given(part: Any, **others: Any) -> Any:
            return replace(
                part, **{**others, **{name: given[name] for name in settings_of(part) if name in given}}
            )

        old_rule = self.hyperparameters.rule
        new_rule = with_given(rule() if rule and rule is not type(old_rule) else old_rule)
        # What follows from the given settings, unless the user says otherwise.
        implied: dict[str, Any] = {}
        if new_rule.usual_rate != old_rule.usual_rate:
            implied["rate"] = new_rule.usual_rate
        if new_rule.full_batch:
            implied["batch"] = 0
        if not new_rule.combines:
            implied |= {"rate": Hyperparameters.rate, "schedule": Hyperparameters.schedule, "loss": "squared"}
        if "epochs" in given:
            implied["steps"] = 0
        architecture = with_given(self.architecture)
        recipe: Recipe = with_given(
            self,
            architecture=architecture,
            hyperparameters=with_given(self.hyperparameters, rule=new_rule, **implied),
            data=tuple(given.get("data", self.data)),
            features=self.features if architecture.network == "mlp" else "trajectory",
        )
        return recipe

    def unmet_needs(self) -> dict[str, str]:
        """The settings that do nothing in this recipe, each with the reason."""
        shape, hyperparameters = self.architecture, self.hyperparameters
        used = {shape.input_activation, shape.output, *([shape.activation] if shape.hidden else [])}
        derivative_used = (
            shape.hidden or hyperparameters.loss_for(ACTIVATIONS[shape.output]()) != "cross-entropy"
        )
        needs = {
            "slope": (used & WITH_STEEPNESS, "without a sigmoid, gaussian or tanh activation"),
            "activation": (shape.hidden, "without a hidden layer"),
            "layer_growth": (shape.hidden, "without a hidden layer"),
            "flat_spot": (derivative_used, "on a single layer with cross-entropy"),
            "loss": (not hyperparameters.manhattan, "with `manhattan`, which keeps only the error's sign"),
            "dead_zone": (hyperparameters.manhattan, "without `manhattan`"),
            "decay_into": (hyperparameters.decays, "without `decay` or `zero_sum`"),
            "epochs": (not hyperparameters.steps, "beside `steps`"),
            "synthetic": ("synthetic" in self.data, "without `data=synthetic`"),
        }
        return {name: reason for name, (met, reason) in needs.items() if not met}


# What every method starts from: 64-40-10, sigmoid, squared error, as in the course texts.
PLAIN = Recipe(hyperparameters=Hyperparameters(loss="squared", rate=3.0, batch=32, epochs=60))


def method_recipe(method: str) -> Recipe:
    require(method in METHODS, f"The method must be one of {', '.join(METHODS)}.")
    return PLAIN.changed(**METHODS[method].settings)
