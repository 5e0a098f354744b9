// The elements that a person would take for controls, and what an explorer needs to know of each.
(() => {
  if (!location.protocol.startsWith("http")) return;
  const ROLES = "button link tab menuitem menuitemcheckbox menuitemradio option checkbox radio switch combobox treeitem";
  const CONTROL = `a[href], area[href], button, input, select, textarea, summary, label, [onclick],
    [aria-haspopup], ${ROLES.split(" ").map((role) => `[role=${role}]`)}`;
  const UNTYPED = /^(checkbox|radio|submit|button|reset|image|file|range|color|hidden)$/;
  const parentOf = (element) => element.parentElement ?? element.getRootNode().host;
  const isPointed = (element) => element && getComputedStyle(element).cursor === "pointer";
  const isControl = (element) => element.matches(CONTROL) || (isPointed(element) && !isPointed(parentOf(element)));
  const isTyped = (element) =>
    element.localName === "textarea" || (element.localName === "input" && !UNTYPED.test(element.type));
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true }) && !element.closest("[inert], [aria-hidden=true]");

  const controlOf = (element) => {
    for (let each = element; each; each = parentOf(each)) if (isControl(each)) return each;
    return element;
  };

  const labelsOf = (element) => {
    const isButton = /^(submit|button|reset)$/.test(element.type);
    const own = element.matches("select, textarea") ? "" : element.innerText || element.textContent;
    const said = [element.ariaLabel, element.labels?.[0]?.innerText, own, isButton && element.value];
    said.push(element.title, element.placeholder, element.querySelector("img")?.alt, element.getAttribute("name"));
    return said.filter((text) => text?.trim?.()).map((text) => text.replace(/\s+/g, " ").trim().slice(0, 200));
  };

  const all = (root) =>
    [...root.querySelectorAll("*")].flatMap((e) => (e.shadowRoot ? [e, ...all(e.shadowRoot)] : [e]));

  // Alike for the controls of a list's rows, and for one control on the pages of one kind.
  const structure = (element) => {
    const tags = [];
    for (let each = element; each && each !== document.body; each = parentOf(each))
      tags.push(each.localName + (each.localName === "td" ? each.cellIndex : ""));
    return `${tags.join("<")} ${element.type ?? ""} ${element.role ?? ""}`;
  };

  // The form or dialog that a button sends, or else the nearest element round it that has a field.
  const groupOf = (element) => {
    const group = element.form ?? element.closest("form, dialog, [role=dialog], [role=alertdialog]");
    if (group) return group;
    for (let each = parentOf(element), n = 0; each && n < 3; each = parentOf(each), n++)
      if ([...each.querySelectorAll("input, textarea")].some(isTyped)) return each;
  };

  let listed = [];
  const list = (linksOnly) => {
    const modal = document.querySelector(":modal"), groups = [];
    const isLink = (e) => e.matches("a[href], area[href]");
    const isUsable = (e) => isShown(e) && !e.matches("label") && (!modal || modal.contains(e));
    listed = all(document).filter((e) => isLink(e) || (!linksOnly && isControl(e) && isUsable(e)));
    return listed.map((element) => {
      const group = linksOnly || isLink(element) ? null : groupOf(element);
      if (group && !groups.includes(group)) groups.push(group);
      const submits = Boolean(element.form) && /^(submit|image)$/.test(element.type);
      return {
        structure: structure(element),
        labels: labelsOf(element),
        tag: element.localName,
        type: element.matches("input, button") ? element.type : "",
        hint: ["name", "class", "placeholder", "inputmode"].map((name) => element.getAttribute(name)).join(" "),
        href: isLink(element) ? String(element.href) : "",
        is_shown: isUsable(element),
        is_enabled: !element.matches(":disabled"),
        is_typed: isTyped(element) && !element.readOnly && !element.disabled,
        is_required: Boolean(element.required),
        acts: element.matches("[download], [data-method], [data-turbo-method], [data-confirm], [hx-delete]"),
        group: groups.indexOf(group),
        method: element.form ? (element.getAttribute("formmethod") ?? element.form.getAttribute("method") ?? (element.form.hasAttribute("action") ? "get" : "")).toLowerCase() : "",
        submits,
        waits: Boolean(group?.querySelector("button:disabled, [type=submit]:disabled")),
        value: element.matches("input, textarea, select") ? element.value : "",
        options: [...(element.options ?? [])].filter((o) => !o.selected && !o.disabled && o.value).map((o) => o.value),
      };
    });
  };

  // The listed control with this number, scrolled into view, unless something else lies over it.
  const reach = (number) => {
    const element = listed[number];
    element?.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
    const box = element?.getClientRects()[0];
    const hit = box && element.getRootNode().elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    return hit && (element.contains(hit) || hit.closest("label")?.control === element) ? element : null;
  };

  const contents = () => ({
    text: document.body?.innerText ?? "",
    stored: { ...localStorage },
    session: JSON.stringify([sessionStorage, document.cookie]),
  });

  window[Symbol.for("simdom.controls")] = { controlOf, isTyped, labelsOf, list, reach, contents };
})();
