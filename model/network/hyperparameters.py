"""The settings of learning, and which of them go together."""

from dataclasses import dataclass, field

from inkdigit.common.errors import require
from inkdigit.network.activations import Activation, Sigmoid, Softmax
from inkdigit.network.losses import LOSSES
from inkdigit.network.rules import Descent, Rule
from inkdigit.network.schedules import SCHEDULES
from inkdigit.network.settings import check_settings, setting

# The settings that do not go with a rule that finds its own step.
OWN_STEP_REFUSES = (
    "momentum",
    "decay",
    "zero_sum",
    "flat_spot",
    "manhattan",
    "layer_growth",
    "neuron_rates",
    "rate",
    "schedule",
)


@dataclass(frozen=True)
class Hyperparameters:
    rule: Rule = field(default_factory=Descent)
    loss: str = setting("auto", "auto is cross-entropy where `output` allows", choices=("auto", *LOSSES))
    rate: float = setting(1.0, "η, the learning rate", least=1e-12)
    batch: int = setting(32, "samples a step: 1 is online, 0 is the full batch")
    epochs: int = setting(60, "passes over the samples", least=1)
    steps: int = setting(0, "instead of `epochs`: this many steps, on samples drawn at random")
    spread: float = setting(0.0, "weights start within ± this; 0 scales it to each layer", most=1e6)
    momentum: float = setting(0.0, "α, share of the last change that is added again", most=0.9999)
    decay: float = setting(0.0, "γ, share of each weight that a step takes away", most=1)
    zero_sum: float = setting(0.0, "choose γ so that the changes sum to zero, within ± this")
    decay_into: str = setting(
        "change", "decay after the rule, or in its gradient", choices=("change", "slope")
    )
    flat_spot: float = setting(0.0, "ε, added to each derivative")
    manhattan: bool = setting(False, "use only the sign of each neuron's error")
    dead_zone: float = setting(0.35, "with `manhattan`, output errors below this count as zero")
    layer_growth: float = setting(
        1.0, "factor on η for each layer further from the output", least=1e-6, most=1e6
    )
    neuron_rates: str = setting("equal", "equal, fan-in, or a factor on η for each neuron, such as 2,2,1")
    schedule: str = setting("constant", "how η changes during training", choices=SCHEDULES)
    averaging: float = setting(
        0.0, "end on a running mean of the weights that forgets this slowly", most=0.99999
    )

    def __post_init__(self) -> None:
        check_settings(self)
        name = self.rule.name
        require(not (self.rule.full_batch and self.batch), f"{name} needs the full batch, `batch=0`.")
        require(not (self.decay and self.zero_sum), "`decay` and `zero_sum` both set γ: make one of them 0.")
        require(
            not (self.manhattan and self.flat_spot), "`manhattan` uses no derivative for `flat_spot` to lift."
        )
        if not self.rule.combines:
            for add_on in OWN_STEP_REFUSES:
                unchanged = getattr(self, add_on) == getattr(Hyperparameters, add_on)
                require(unchanged, f"{name} finds its own step, so `{add_on}` does not go with it.")
            require(self.loss == "squared", f"{name} needs `loss=squared`.")

    @property
    def decays(self) -> bool:
        return bool(self.decay or self.zero_sum)

    def loss_for(self, output: Activation) -> str:
        probabilities = isinstance(output, Sigmoid | Softmax)
        if self.loss == "auto":
            return "cross-entropy" if probabilities else "squared"
        require(
            probabilities or self.loss != "cross-entropy",
            "`loss=cross-entropy` needs `output=sigmoid` or softmax.",
        )
        return self.loss
