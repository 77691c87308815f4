"""What goes wrong with plain backpropagation: four runs, each beside the variant that helps."""

from dataclasses import dataclass
from typing import Any

from inkdigit.app.lab.settings import with_suitable
from inkdigit.network.architecture import Architecture
from inkdigit.network.hyperparameters import Hyperparameters
from inkdigit.training.compare import recipe_for
from inkdigit.training.recipe import Recipe
from inkdigit.training.tasks import TASKS


@dataclass(frozen=True)
class Preset:
    """Owes nothing to the methods' own presets, so tuning those cannot spoil what it shows."""

    title: str
    story: str
    task: str
    settings: dict[str, Any]  # of both runs
    remedy: str  # a method
    remedy_settings: dict[str, Any]
    seed: int = 0

    @property
    def methods(self) -> tuple[str, str]:
        return "backprop", self.remedy

    def recipe(self, method: str) -> Recipe:
        """Any other method gets those of the preset's settings that suit it, apart from the rate."""
        if method not in self.methods:
            shared = {name: value for name, value in self.settings.items() if name != "rate"}
            recipe, _ = with_suitable(recipe_for(self.task, method), {"batch": 0, **shared})
            return recipe
        task = TASKS[self.task]
        shape = Architecture(task.inputs, task.outputs, activation="sigmoid", output="sigmoid")
        plain = Recipe(shape, Hyperparameters(loss="squared", batch=0)).changed(**self.settings)
        return plain.changed(**self.remedy_settings) if method == self.remedy else plain


PRESETS = frozendict(
    {
        "oscillation": Preset(
            "Oscillation",
            "In a narrow valley a long step lands on the far wall, and the error zigzags. "
            "With momentum the steps across the valley cancel, and those along it add up.",
            "digits",
            {"hidden": (20,), "output": "softmax", "rate": 12.0, "epochs": 100},
            "momentum",
            {"momentum": 0.6},
        ),
        "plateau": Preset(
            "Plateau",
            "Small starting weights leave the error surface almost level, so the steps are tiny for a long "
            "time. Momentum gathers speed and crosses sooner.",
            "xor",
            {"hidden": (4,), "spread": 0.5, "rate": 2.0, "epochs": 3000},
            "momentum",
            {"momentum": 0.9},
        ),
        "local-minimum": Preset(
            "Local minimum",
            "From these weights, descent settles where two of the four patterns stay undecided. Momentum "
            "carries the net through. That is luck as well as method: try other seeds.",
            "xor",
            {"hidden": (2,), "spread": 2.0, "rate": 4.0, "epochs": 1000},
            "momentum",
            {"momentum": 0.95},
            seed=28,
        ),
        "flat-spot": Preset(
            "Flat spot",
            "Large starting weights saturate the neurons. Some outputs are quite wrong, but their θ′ is "
            "almost 0, so they barely learn. Adding ε to θ′ frees them.",
            "encoder",
            {"hidden": (5,), "spread": 6.0, "rate": 10.0, "epochs": 600},
            "flat-spot",
            {"flat_spot": 0.1},
        ),
    }
)
