// Elements whose text falls short of WCAG AA contrast. axe-core is loaded just before this.
(async () => {
  const results = await axe.run(document, {
    runOnly: ["color-contrast"], resultTypes: ["violations"], iframes: false, preload: false,
  });
  const nodes = results.violations.flatMap((violation) => violation.nodes);
  const describe = (node) => `${node.any[0]?.data?.contrastRatio}:1 ${node.html.slice(0, 200).toWellFormed()}`;
  return { count: nodes.length, elements: nodes.slice(0, 5).map(describe) };
})
