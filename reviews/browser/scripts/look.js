// What the page shows and offers now. Each listed element is marked with its index.
(({ mark, mostElements, mostText }) => {
  const CONTROLS = `a[href], button, input, select, textarea, summary, [onclick], [contenteditable=""],
    [contenteditable=true], [role=button], [role=link], [role=tab], [role=menuitem], [role=option],
    [role=checkbox], [role=radio], [role=switch], [role=combobox], [role=treeitem]`;
  const BUTTONS = ["submit", "button", "reset", "image"];
  const TOGGLES = ["checkbox", "radio", "switch"];
  // A form's fields shadow its properties by name, so these are not always strings.
  const short = (text) => (typeof text === "string" ? text : "").replace(/\s+/g, " ").trim().slice(0, 120).toWellFormed();

  const inView = (element) => {
    const box = element.getBoundingClientRect();
    return box.bottom > 0 && box.right > 0 && box.top < innerHeight && box.left < innerWidth;
  };

  const roleOf = (element) => {
    if (element.localName === "input") {
      if (BUTTONS.includes(element.type)) return "button";
      return element.type === "text" ? "textbox" : element.type;
    }
    if (element.localName === "textarea" || element.isContentEditable) return "textbox";
    if (element.localName === "select") return "select";
    return short(element.getAttribute("role")) || (element.localName === "a" ? "link" : "button");
  };

  const operationsOf = (element, role) => {
    if (element.localName === "select") return ["select"];
    if (TOGGLES.includes(role)) return ["check"];
    if (role === "file") return [];
    const takesText = element.matches("input, textarea") ? role !== "button" : element.isContentEditable;
    return takesText && !element.readOnly ? ["type", "type_secret", "submit"] : ["tap"];
  };

  const labelOf = (element) => {
    const named = element.getRootNode().getElementById(element.getAttribute("aria-labelledby"));
    const names = [
      element.getAttribute("aria-label"),
      named?.innerText,
      element.labels?.[0]?.innerText,
      element.localName === "select" ? "" : element.innerText,
      BUTTONS.includes(element.type) ? element.value : element.placeholder,
      element.title,
      element.querySelector("img")?.alt,
      element.getAttribute("name"),
    ];
    return names.map(short).find(Boolean) || "";
  };

  const valueOf = (element, role) => {
    if (TOGGLES.includes(role)) {
      return (element.checked ?? element.ariaChecked === "true") ? "checked" : "not checked";
    }
    if (role === "password") return element.value ? "filled" : "";
    if (role === "select") return short(element.selectedOptions?.[0]?.label);
    return element.matches("input, textarea") && role !== "button" ? short(element.value) : "";
  };

  const describe = (element) => {
    const role = roleOf(element);
    const disabled = element.matches(":disabled, [aria-disabled=true]");
    const hints = `${element.type} ${element.autocomplete} ${element.name}`;
    return {
      role,
      label: labelOf(element),
      value: valueOf(element, role),
      near: short(element.closest("li, tr, article, [role=row], [role=listitem]")?.innerText),
      problem: element.matches(":user-invalid") ? short(element.validationMessage) : "",
      choices: [...(element.options || [])].slice(0, 50).map((option) => short(option.label)),
      operations: disabled ? [] : operationsOf(element, role),
      personal: /password|mail|\btel\b|phone|address|cc-|bday|postal/i.test(hints),
      in_view: inView(element),
      leads_within: element.localName === "a" && element.origin === location.origin && !element.download
        && element.href.replace(/#$/, "") !== location.href,
    };
  };

  const controls = [];
  let text = "";
  let firstInView = null;
  let unreadable = 0;

  const childrenOf = (element) => {
    if (element.shadowRoot) return element.shadowRoot.childNodes;
    if (element.localName === "details" && !element.open) return element.querySelectorAll(":scope > summary");
    const assigned = element.localName === "slot" ? element.assignedNodes() : [];
    return assigned.length ? assigned : element.childNodes;
  };

  const gapAround = (element, display) => {
    if (element.localName === "br" || !/^inline|cell/.test(display)) return "\n";
    return display === "inline" ? "" : " ";
  };

  const walk = (element, insideControl, parentPoints) => {
    element.removeAttribute(mark);
    const style = getComputedStyle(element);
    if (style.display === "none" || element.matches("script, style, noscript, template")) return;
    const box = element.getBoundingClientRect();
    const collapsed = style.overflow !== "visible" && (box.width <= 1 || box.height <= 1);
    // A checkbox is often made transparent, with a drawing of one in its place.
    const transparent = style.opacity === "0" && !TOGGLES.includes(element.type);
    if (transparent || (collapsed && !element.matches("body, input"))) return;

    const visible = style.visibility === "visible";
    const points = style.cursor === "pointer";
    const control = element.matches(CONTROLS) || (points && !parentPoints && !insideControl);
    if (visible && control && box.width > 0 && box.height > 0) controls.push(element);
    if (visible && element.matches("canvas, iframe, video, embed, object")) unreadable += 1;
    if (visible && element.alt) text += ` ${short(element.alt)} `;
    if (element.matches("select, textarea")) return;

    const gap = gapAround(element, style.display);
    text += gap;
    for (const child of childrenOf(element)) {
      if (child.nodeType === Node.ELEMENT_NODE) walk(child, insideControl || control, points);
      else if (child.nodeType === Node.TEXT_NODE && visible && child.data.trim()) {
        if (firstInView === null && inView(element)) firstInView = text.length;
        text += child.data.slice(0, mostText).replace(/\s+/g, " ");
      } else if (child.nodeType === Node.TEXT_NODE) text += " ";
    }
    text += gap;
  };

  if (document.body) walk(document.body, false, false);
  const listed = [...controls.filter(inView), ...controls.filter((element) => !inView(element))].slice(0, mostElements);
  listed.forEach((element, index) => {
    element.setAttribute(mark, index);
    if (element.target === "_blank") element.target = "_self";
  });
  const tidy = (part) => part.replace(/ +/g, " ").replace(/ ?\n[\n ]*/g, "\n").toWellFormed();
  return {
    path: (location.pathname + location.search + location.hash).slice(0, 300),
    title: short(document.title),
    above: tidy(text.slice(0, firstInView ?? 0).slice(-mostText)).trimStart(),
    below: tidy(text.slice(firstInView ?? 0).slice(0, mostText)).trim(),
    elements: listed.map(describe),
    omitted: controls.length - listed.length,
    unreadable,
  };
})
