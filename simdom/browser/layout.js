// Why the outcome of an action depends on layout, or "" if it does not.
({ id, verb, key }) => {
  const named = id === null ? null : document.querySelector(`[bid="${id}"]`);
  const takesFocus = named && (named.control || named.tabIndex >= 0) && named.checkVisibility();
  const pressed = takesFocus ? (named.control ?? named) : document.activeElement;
  const element = verb === "press" ? pressed : named;
  if (!element) return "";
  const text = element.matches("textarea, input:not([type=checkbox], [type=radio], [type=submit], [type=file])")
    ? element.value
    : "";
  const mayWrap = text.length * parseFloat(getComputedStyle(element).fontSize) * 0.6 > element.clientWidth;
  const isMixed = /[\u0590-\u08ff\u202a-\u202e]/.test(text);
  if (verb === "press") {
    const isLong = element.localName === "textarea" && (mayWrap || text.includes("\n"));
    const moves = /Arrow|Home|End|Page/.test(key) && (isLong || isMixed);
    if (moves || (/Page/.test(key) && (text || element.multiple))) return "the caret may land anywhere in the text";
    return "";
  }

  const boxes = [...element.getClientRects()];
  if (!boxes.some(({ width, height }) => width * height >= 1)) {
    const isLaidOut = boxes.length || getComputedStyle(element).display === "contents";
    return isLaidOut ? "the element has no size" : "";
  }
  const own = element.localName === "label" ? ":not([type=checkbox], [type=radio])" : "";
  const reacting = `a[href], button, input${own}, select, textarea, label, summary, iframe, [tabindex], [data-simdom-on]`;
  const parts = "input:is([type^=date], [type=time], [type=month], [type=week], [type=range])";
  if (element.querySelector(reacting) || element.matches(`${parts}, select:is([multiple], [size])`)) {
    return "the pointer may land on a control inside the element";
  }
  if (verb === "dblclick" && element.closest("label")) return "a double click may select a label's text";
  const reachesCentre = text.length * parseFloat(getComputedStyle(element).fontSize) * 1.2 > element.clientWidth;
  if (verb !== "hover" && text && (verb === "dblclick" || reachesCentre || isMixed || text.includes("\n"))) {
    return "the caret may land anywhere in the text";
  }
  return "";
}
