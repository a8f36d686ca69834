const PHONE_WIDTH = 500;
const SMALLEST_TREE_SCALE = 0.65; // which makes letters of 11 pixels
const TREE_BOX = 110; // the room that one box needs
const TURNED_SPACING = 0.6; // boxes are wider than they are high

// Draws a Picture with vis-network. Labels go on a canvas and tooltips in as text, so nothing is read as HTML.
function drawNetwork(vis, container, picture, colours, onPick) {
  const face = getComputedStyle(container).fontFamily;
  const font = { color: colours.text, strokeColor: colours.background, face };
  // The layout is wide. On a phone it is stood upright, with larger letters to survive the shrinking.
  const upright = !picture.in_rows && container.clientWidth < container.clientHeight;
  const zoom = upright ? 1.35 : 1;
  const onTint = { color: "#2b2620", strokeWidth: 0 };
  const turned = picture.in_rows && turnTree(container, picture.nodes);
  const nodes = picture.nodes.map((node) => ({
    ...node,
    ...(turned && { x: node.y, y: node.x * TURNED_SPACING, label: node.phone_label }),
    ...(upright && { x: node.y * 1.1, y: node.x * 0.7 }),
    font: { ...font, size: { text: 28, dot: 19, square: 12, box: 17 }[node.shape] * zoom, strokeWidth: 5, ...(node.shape === "box" && onTint) },
  }));
  const edges = withoutOverlaps(nodes, picture.edges, 14 * zoom);
  const network = new vis.Network(container, { nodes, edges }, {
    physics: false,
    layout: { improvedLayout: false },
    edges: { font: { ...font, size: 14 * zoom, strokeWidth: 5, align: "horizontal" }, selectionWidth: 2 },
    nodes: { scaling: { label: { drawThreshold: 3 } } },
    interaction: { hover: true, tooltipDelay: 200, zoomSpeed: 0.5, selectConnectedEdges: true },
  });
  const fit = () => {
    network.fit({ maxZoomLevel: 1.1 });
    network.moveTo({ scale: network.getScale() * 0.96 });
    // A tree too large to read as a whole opens at the chosen person, and the rest is dragged into view.
    if (picture.in_rows && network.getScale() < SMALLEST_TREE_SCALE) {
      const middle = network.getViewPosition();
      const chosen = network.getPosition(picture.chosen);
      const along = (axis, size) => {
        const spare = Math.max((extent(nodes, axis) - size / SMALLEST_TREE_SCALE) / 2, 0);
        return Math.min(Math.max(chosen[axis], middle[axis] - spare), middle[axis] + spare);
      };
      const position = { x: along("x", container.clientWidth), y: along("y", container.clientHeight) };
      network.moveTo({ scale: SMALLEST_TREE_SCALE, position });
    }
  };
  network.once("afterDrawing", fit);
  network.on("resize", fit);
  network.on("click", (event) => onPick(event.nodes[0] ?? event.edges[0] ?? ""));
  return network;
}

function extent(nodes, axis) {
  const places = nodes.map((node) => node[axis]);
  return Math.max(...places) - Math.min(...places) + TREE_BOX;
}

// A family is wide and has few generations. On a phone they become columns, if that makes the tree narrower.
function turnTree(container, nodes) {
  const width = extent(nodes, "x");
  return container.clientWidth < Math.min(PHONE_WIDTH, width) && extent(nodes, "y") < width;
}

// A line's label that would cover a name or another label is left to its tooltip.
function withoutOverlaps(nodes, edges, size) {
  const width = (text, em) => [...(text ?? "")].reduce((sum, sign) => sum + (sign > "\u2e7f" ? em : em * 0.55), 0);
  const at = Object.fromEntries(nodes.map((node) => [node.id, node]));
  const taken = nodes.flatMap(({ x, y, size: radius = 0, label, font }) => [
    { x, y, w: radius * 2, h: radius * 2 },
    { x, y: y + radius + font.size * 0.8, w: width(label, font.size), h: font.size },
  ]);
  return edges.map((edge) => {
    if (!edge.label) return edge;
    const [a, b] = [at[edge.from], at[edge.to]];
    const box = { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, w: width(edge.label, size), h: size };
    const covers = (other) => Math.abs(other.x - box.x) * 2 < other.w + box.w && Math.abs(other.y - box.y) * 2 < other.h + box.h;
    if (!edge.smooth?.enabled && taken.some(covers)) return { ...edge, label: "" };
    taken.push(box);
    return edge;
  });
}
