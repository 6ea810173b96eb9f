// By how many pixels the page can be scrolled sideways, and the outermost elements that stick out.
(() => {
  const page = document.scrollingElement || document.documentElement;
  const sticksOut = (element) => element.getBoundingClientRect().right > page.clientWidth + 1;
  const outermost = [...document.querySelectorAll("body *")].filter(
    (element) => sticksOut(element) && !sticksOut(element.parentElement),
  );
  const clipped = [document.documentElement, document.body].some(
    (element) => element && /hidden|clip/.test(getComputedStyle(element).overflowX),
  );
  const pixels = clipped ? 0 : page.scrollWidth - page.clientWidth;
  return {
    count: pixels > 1 ? pixels : 0,
    elements: outermost.slice(0, 5).map((element) => element.cloneNode().outerHTML.slice(0, 200).toWellFormed()),
  };
})
