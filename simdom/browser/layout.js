// Why the outcome of an action depends on layout, or "" if it does not.
({ id, pointer }) => {
  const element = id === null ? document.activeElement : document.querySelector(`[bid="${id}"]`);
  if (!element || !pointer) return "";
  const boxes = [...element.getClientRects()];
  const box = boxes.find(({ width, height }) => width * height >= 1);
  if (!box) {
    const isLaidOut = boxes.length || getComputedStyle(element).display === "contents";
    return isLaidOut ? "the element has no size" : "";
  }
  const parts = "input:is([type^=date], [type=time], [type=month], [type=week], [type=range])";
  if (element.matches(`${parts}, select:is([multiple], [size])`)) {
    return "the pointer lands on one of a control's parts";
  }
  const own = element.localName === "label" ? ":not(:is([type=checkbox], [type=radio]))" : "";
  const reacting = `a[href], button, input${own}, select, textarea, label, summary, iframe, [tabindex], [data-simdom-on]`;
  if (element.querySelector(reacting)) return "the pointer may land on a control inside the element";
  return "";
}
