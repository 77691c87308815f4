// The stages of one learning step: a phase, the layer that it works on, and what to say about it.

const neuronKey = ({ number }) => `n${number}`;
const weightKey = ({ source, target }) => (source ? `w${source}-${target}` : `b${target}`);

/** Each neuron and weight by its key, with its name and its lines of working in each phase. */
export function partsOf({ layers, weights }) {
  const neurons = layers.flatMap((neurons, layer) =>
    neurons.map((neuron) => ({ ...neuron, key: neuronKey(neuron), layer, symbol: `neuron ${neuron.number}` })),
  );
  const links = weights.map((weight, index) => ({ ...weight, key: weightKey(weight), index }));
  return new Map([...neurons, ...links].map((part) => [part.key, part]));
}

export function stagesOf({ layers, formula, purpose }) {
  const last = layers.length - 1;
  const upwards = Array.from({ length: last }, (_, index) => index + 1);
  const name = (layer) => (layer === last ? "output layer" : last > 2 ? `hidden layer ${layer}` : "hidden layer");
  const stage = (phase, layer, title, says) => ({ phase, layer, title, says, lines: phase === "input" ? "forward" : phase });
  return [
    stage("input", 0, "The pattern goes in", "Each input neuron takes one value of the pattern."),
    ...upwards.map((layer) =>
      stage("forward", layer, `Forward: ${name(layer)}`, "Each neuron sums its weighted inputs, and passes the sum through its activation."),
    ),
    stage("error", last, "The error", "The outputs are compared with their targets."),
    ...upwards.toReversed().map((layer) =>
      stage(
        "backward",
        layer,
        `Backward: ${name(layer)}`,
        layer === last
          ? "The delta says how the neuron's sum should change."
          : "A hidden neuron has no target. Its error is the deltas that it feeds, weighted by the same links.",
      ),
    ),
    ...upwards.toReversed().map((layer) => stage("update", layer, `Update: ${name(layer)}`, `${formula}. ${purpose}`)),
  ];
}

/** Whether a stage works on this neuron or weight. */
export const worksOn = (stage, part) => part.layer === stage.layer && Boolean(part[stage.lines]);

/** Three digits that count, as in the working. */
export function written(value) {
  const size = Math.abs(value);
  const text = size && size < 1e-4 ? value.toExponential(0) : String(Number(size < 1 ? value.toPrecision(3) : value.toFixed(3)));
  return text.replaceAll("-", "−");
}
