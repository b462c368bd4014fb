// Shows a tooltip for the chart point that is nearest to the pointer, or that the arrow keys have reached.
{
  /** A point further than this many pixels from the pointer gets no tooltip. */
  const MAX_DISTANCE = 44;
  const readout = /** @type {HTMLElement} */ (document.getElementById("readout"));
  /** @type {Element | undefined} */
  let current;

  /** @type {(point: Element) => DOMRect} */
  const boxOf = (point) => (point.querySelector(".marker") ?? point).getBoundingClientRect();

  /** @type {(point: Element | undefined) => void} */
  const show = (point) => {
    current?.classList.remove("pointed");
    current = point;
    readout.hidden = !point;
    if (!point) return;
    point.classList.add("pointed");
    readout.textContent = point.getAttribute("aria-label");
    const box = boxOf(point);
    const left = box.left + (box.width - readout.offsetWidth) / 2;
    const rightmost = document.documentElement.clientWidth - readout.offsetWidth - 8;
    const above = box.top - readout.offsetHeight - 16;
    readout.style.left = `${scrollX + Math.max(8, Math.min(left, rightmost))}px`;
    readout.style.top = `${scrollY + (above < 0 ? box.bottom + 16 : above)}px`;
  };

  /** @type {(points: Element[], event: PointerEvent) => Element | undefined} */
  const nearest = (points, { clientX, clientY }) => {
    const distances = points.map(boxOf).map(({ left, right, top, bottom }) => {
      const outside = Math.hypot(
        Math.max(left - clientX, 0, clientX - right),
        Math.max(top - clientY, 0, clientY - bottom),
      );
      // Among points that overlap under the pointer, prefer the point whose centre is nearest.
      return outside + Math.hypot((left + right) / 2 - clientX, (top + bottom) / 2 - clientY) / 1000;
    });
    const least = Math.min(...distances);
    return least <= MAX_DISTANCE ? points[distances.indexOf(least)] : undefined;
  };

  for (const chart of /** @type {NodeListOf<SVGSVGElement>} */ (document.querySelectorAll(".chart"))) {
    const points = [...chart.querySelectorAll(".point")];
    // A point's <title> would bring up the browser's own tooltip as well, so it becomes an aria-label.
    for (const titled of [chart, ...points]) {
      const title = titled.querySelector(":scope > title");
      titled.setAttribute("aria-label", title?.textContent ?? "");
      if (titled !== chart) title?.remove();
    }
    chart.tabIndex = 0;
    chart.addEventListener("pointerdown", (event) => show(nearest(points, event)));
    chart.addEventListener("pointermove", (event) => show(nearest(points, event)));
    chart.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && show(undefined));
    chart.addEventListener("blur", () => current && points.includes(current) && show(undefined));
    chart.addEventListener("keydown", (event) => {
      if (event.key === "Escape") show(undefined);
      const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
      if (!step) return;
      event.preventDefault();
      const now = current ? points.indexOf(current) : -1;
      show(points.at(now < 0 ? Math.min(step, 0) : (now + step) % points.length));
    });
  }
  document.addEventListener("pointerdown", (event) => {
    if (!(event.target instanceof Element && event.target.closest(".chart"))) show(undefined);
  });
  addEventListener("resize", () => show(current));
}
