(root) => {
  const SLACK = 1.5;
  const SELECT_ARROW = 18;
  const FRAMES = ".panel, dialog, [popover]";
  const SIDEWAYS = "pre, textarea, [data-scrolls-sideways]";
  const CONTROLS = "button, a[href], input, select, textarea, summary, [role=button], [role=slider]";
  const TYPED = ["text", "number", "search", "url", "email"];
  const X = { from: "left", to: "right", overflow: "overflowX" };
  const Y = { from: "top", to: "bottom", overflow: "overflowY" };

  const html = document.documentElement;
  const style = (element) => getComputedStyle(element);
  const boxOf = (element) => element.getBoundingClientRect();
  const squeezed = (words) => words.replace(/\s+/g, " ").trim();
  const scrolls = (element, axis) => ["auto", "scroll"].includes(style(element)[axis.overflow]);
  const excess = (inner, outer, { from, to }) =>
    Math.max(outer[from] - inner[from], inner[to] - outer[to]);

  function name(element) {
    const kind = [...element.classList].find((each) => !each.startsWith("svelte-"));
    const words = squeezed(element.ariaLabel ?? element.textContent).slice(0, 40);
    return `${element.localName}${kind ? `.${kind}` : ""}${words && ` “${words}”`}`;
  }

  /** What the element is laid out in, from the inside out. Only these can clip it. */
  function holders(element) {
    const { position } = style(element);
    if (position === "fixed" || element.matches(":modal, :popover-open")) return [];
    const next = (position === "absolute" && element.offsetParent) || element.parentElement;
    return !next || next === document.body || next === html ? [] : [next, ...holders(next)];
  }

  /** The part of a box that these holders let through. */
  function clipped({ left, right, top, bottom }, around) {
    const box = { left, right, top, bottom };
    for (const holder of around) {
      for (const { from, to, overflow } of [X, Y]) {
        if (style(holder)[overflow] === "visible") continue;
        box[from] = Math.max(box[from], boxOf(holder)[from]);
        box[to] = Math.min(box[to], boxOf(holder)[to]);
      }
    }
    return box;
  }

  /** What is kept for screen readers alone is a pixel in size. */
  function isVisible(element) {
    if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return false;
    return ![element, ...holders(element)].some(
      (each) => style(each).overflow !== "visible" && boxOf(each).width <= 1,
    );
  }

  function isEllipsised(element, words) {
    const { textOverflow, webkitLineClamp } = style(element);
    const title = element.closest("[title]")?.title ?? "";
    const hasDots = textOverflow === "ellipsis" || webkitLineClamp !== "none";
    return hasDots && squeezed(title).includes(squeezed(words));
  }

  function sideways(element) {
    const by = element.scrollWidth - element.clientWidth;
    if (element === html) return by > 0 && `The page scrolls sideways by ${by} px`;
    const isFault = by > SLACK && scrolls(element, X) && !element.matches(SIDEWAYS);
    return isFault && `${name(element)} scrolls sideways by ${by} px`;
  }

  /** How a box within these holders leaves its frame or the window, if it does. */
  function escape(whole, around) {
    const frame = around.find((each) => each.matches(FRAMES));
    const box = clipped(whole, frame ? around.slice(0, around.indexOf(frame)) : around);
    if (box.right <= box.left || box.bottom <= box.top) return false;
    const axes = !frame ? [] : scrolls(frame, Y) ? [X] : [X, Y];
    const by = Math.max(...axes.map((axis) => excess(box, boxOf(frame), axis)));
    if (by > SLACK) return `sticks out of ${name(frame)} by ${Math.round(by)} px`;
    const beyond = excess(box, { left: -scrollX, right: html.clientWidth - scrollX }, X);
    return beyond > SLACK && `sticks out of the window by ${Math.round(beyond)} px`;
  }

  const escapeOf = (element) => escape(boxOf(element), holders(element));

  /** Only the outermost is named, since all that it holds sticks out with it. */
  function stickingOut(element) {
    const how = escapeOf(element);
    return how && !holders(element).some(escapeOf) && `${name(element)} ${how}`;
  }

  function textFault(element, node) {
    const range = new Range();
    range.selectNode(node);
    const box = boxOf(range);
    if (!node.data.trim() || !box.width) return false;
    const around = [element, ...holders(element)];
    const words = `The text “${squeezed(node.data).slice(0, 40)}”`;
    for (const axis of [X, Y]) {
      // A line's box is taller than its letters.
      const slack = axis === X ? SLACK : parseFloat(style(element).fontSize) / 3;
      for (const holder of around) {
        if (scrolls(holder, axis)) break;
        if (excess(box, boxOf(holder), axis) <= slack) continue;
        if (isEllipsised(holder, node.data)) break;
        if (style(holder)[axis.overflow] !== "visible")
          return `${words} is cut off by ${name(holder)}`;
        if (holder.matches("button")) return `${words} spills out of its button`;
      }
    }
    const how = !around.some(escapeOf) && escape(box, around);
    return how && `${words} ${how}`;
  }

  function cutValue(element) {
    const isSelect = element.matches("select");
    if (!isSelect && !(element.matches("input") && TYPED.includes(element.type))) return false;
    const words = isSelect
      ? (element.selectedOptions[0]?.label ?? "")
      : element.value || element.placeholder;
    const { fontWeight, fontSize, fontFamily, paddingLeft, paddingRight, appearance } =
      style(element);
    const ruler = new OffscreenCanvas(1, 1).getContext("2d");
    ruler.font = `${fontWeight} ${fontSize} ${fontFamily}`;
    const arrow = isSelect && appearance !== "none" ? SELECT_ARROW : 0;
    const room = element.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight) - arrow;
    const by = ruler.measureText(words).width - room;
    const isFault = by > SLACK && !isEllipsised(element, words);
    return isFault && `${name(element)} is ${Math.round(by)} px too narrow for “${words}”`;
  }

  function overlaps(controls) {
    const floats = (each) =>
      ["fixed", "sticky"].includes(style(each).position) || each.matches("dialog, [popover], [data-floats]");
    const placed = controls.map((control) => ({
      control,
      box: clipped(boxOf(control), holders(control)),
      layer: [control, ...holders(control)].find(floats),
    }));
    const shared = (a, b, { from, to }) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]);
    return placed.flatMap((a, index) =>
      placed
        .slice(index + 1)
        .filter((b) => a.layer === b.layer && !a.control.contains(b.control))
        .filter((b) => [X, Y].every((axis) => shared(a.box, b.box, axis) > SLACK))
        .map((b) => `${name(a.control)} overlaps ${name(b.control)}`),
    );
  }

  const visible = [root, ...root.querySelectorAll("*")].filter(isVisible);
  const findings = visible.flatMap((element) => [
    sideways(element),
    !element.ownerSVGElement && stickingOut(element),
    cutValue(element),
    ...[...element.childNodes].map((node) => node instanceof Text && textFault(element, node)),
  ]);
  findings.push(...overlaps(visible.filter((element) => element.matches(CONTROLS))));
  return [...new Set(findings.filter(Boolean))];
};
