// Draws a Picture with vis-network. Labels go on a canvas and tooltips in as text, so nothing is read as HTML.
function drawNetwork(vis, container, picture, colours, onPick) {
  const face = getComputedStyle(container).fontFamily;
  const font = { color: colours.text, strokeColor: colours.background, face };
  // The layout is wide. On a phone it is stood upright, with larger letters to survive the shrinking.
  const upright = !picture.in_rows && container.clientWidth < container.clientHeight;
  const zoom = upright ? 1.35 : 1;
  const onTint = { color: "#2b2620", strokeWidth: 0 };
  const nodes = picture.nodes.map((node) => ({
    ...node,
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
  };
  network.once("afterDrawing", fit);
  network.on("resize", fit);
  network.on("click", (event) => onPick(event.nodes[0] ?? event.edges[0] ?? ""));
  return network;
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
