// Draws a Picture with vis-network. Labels go on a canvas and tooltips in as text, so nothing is read as HTML.
function drawNetwork(vis, container, picture, colours, onPick) {
  const face = getComputedStyle(container).fontFamily;
  const font = { color: colours.text, strokeColor: colours.background, face };
  // The layout is wide. On a phone it is stood upright, with larger letters to survive the shrinking.
  const upright = container.clientWidth < container.clientHeight;
  const zoom = upright ? 1.35 : 1;
  const nodes = picture.nodes.map((node) => ({
    ...node,
    ...(upright && { x: node.y * 1.1, y: node.x * 0.7 }),
    font: { ...font, size: { text: 28, dot: 19, square: 12 }[node.shape] * zoom, strokeWidth: 5 },
  }));
  const network = new vis.Network(container, { nodes, edges: picture.edges }, {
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
