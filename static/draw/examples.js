// An example's strokes are the paths of the little picture on its button.

const SPACING = 8;

function strokeAlong(path) {
  const length = path.getTotalLength();
  const steps = Math.ceil(length / SPACING);
  return Array.from({ length: steps + 1 }, (_, step) => {
    const { x, y } = path.getPointAtLength((length * step) / steps);
    return [Math.round(x * 10) / 10, Math.round(y * 10) / 10];
  });
}

export function onExample(use) {
  for (const button of document.querySelectorAll(".example")) {
    button.onclick = () => use([...button.querySelectorAll("path")].map(strokeAlong));
  }
}
