// The elements that a person would take for controls, and what an explorer needs to know of each.
(() => {
  if (!location.protocol.startsWith("http")) return;
  const ROLES = "button link tab menuitem menuitemcheckbox menuitemradio option checkbox radio switch combobox treeitem";
  const EDITOR = "[contenteditable]:not([contenteditable=false])";
  const ERROR = "[class*=error i], [id*=error i], [class*=invalid i], [class*=danger i]";
  const CONTROL = `a[href], area[href], button, input, select, textarea, summary, label, [onclick],
    [aria-haspopup], ${EDITOR}, ${ROLES.split(" ").map((role) => `[role=${role}]`)}`;
  const UNTYPED = /^(checkbox|radio|submit|button|reset|image|file|range|color|hidden)$/;
  const parentOf = (element) => element.parentElement ?? element.getRootNode().host;
  const isPointed = (element) => element && getComputedStyle(element).cursor === "pointer";
  const isControl = (element) => element.matches(CONTROL) || (isPointed(element) && !isPointed(parentOf(element)));
  const isTyped = (element) =>
    element.matches(`textarea, ${EDITOR}`) || (element.localName === "input" && !UNTYPED.test(element.type));
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true }) && !element.closest("[inert], [aria-hidden=true]");

  const editorOf = (element) => element.closest(EDITOR) ?? element;
  const controlOf = (element) => {
    for (let each = element; each; each = parentOf(each)) if (isControl(each)) return each;
    return element;
  };

  const labelsOf = (element) => {
    const isButton = /^(submit|button|reset)$/.test(element.type);
    const own = element.matches(`select, textarea, ${EDITOR}`) ? "" : element.innerText || element.textContent;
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
      if ([...each.querySelectorAll(`input, textarea, ${EDITOR}`)].some(isTyped)) return each;
  };

  const wordsOf = (element) => element?.innerText?.replace(/\s+/g, " ").trim().slice(0, 300) ?? "";
  // A class such as "aria-invalid:ring" only says how an error would look.
  const isError = (element) => [element.id, ...element.classList].some((name) => /^[^:]*(error|invalid|danger)[^:]*$/i.test(name));
  const errorsIn = (root) =>
    [...root.querySelectorAll(ERROR)].filter((e) => isError(e) && !e.matches(CONTROL) && !e.querySelector("button") && isShown(e)).map(wordsOf).filter(Boolean);

  // What the page says is wrong with a field, in the largest element that holds no other field.
  const complaintOf = (field) => {
    let holder = field;
    for (let n = 0; n < 4 && holder.parentElement?.querySelectorAll("input:not([type=hidden]), select, textarea").length < 2; n++)
      holder = holder.parentElement;
    const isWrong = field.ariaInvalid === "true" || isError(field) || isError(holder);
    return field.validationMessage || errorsIn(holder).join(" ") || (isWrong ? wordsOf(holder) || "invalid" : "");
  };

  const isLink = (element) => element.matches("a[href], area[href]");
  const isUsable = (element, modal) => isShown(element) && !element.matches("label") && (!modal || modal.contains(element));
  // A bar of buttons, or an open menu, may have the pointer's cursor too.
  const onlyHolds = (element) => {
    const inner = element.matches("a, button, tr, [role=row]") ? [] : [...element.querySelectorAll(CONTROL)].filter(isShown);
    return inner.length > 1 && inner.reduce((sum, e) => sum + (e.innerText ?? "").length, 0) > 0.75 * element.innerText?.length;
  };
  const isListed = (element, modal) => isLink(element) || (isControl(element) && isUsable(element, modal) && !onlyHolds(element));

  const asField = (element) => {
    const options = [...(element.options ?? [])].filter((o) => !o.selected && !o.disabled && o.value).slice(0, 50);
    const limits = ["min", "max", "maxlength"].map((name) => parseFloat(element.getAttribute(name)));
    return {
      hint: ["name", "id", "class", "placeholder", "inputmode"].map((name) => element.getAttribute(name)).join(" "),
      is_typed: isTyped(element) && !element.readOnly && !element.disabled,
      is_required: Boolean(element.required) || element.ariaRequired === "true",
      is_checked: Boolean(element.checked) || element.ariaChecked === "true",
      value: element.matches("input, textarea, select") ? element.value : wordsOf(element).replace(/\u200b/g, ""),
      options: Object.fromEntries(options.map((option) => [option.value, option.label])),
      limits: limits.map((limit) => (Number.isFinite(limit) ? limit : null)),
      complaint: complaintOf(element),
    };
  };

  const asControl = (element, groups) => {
    const group = groupOf(element), form = element.form;
    if (group && !groups.includes(group)) groups.push(group);
    const picks = element.localName !== "select" && (element.role === "combobox" || element.ariaHasPopup === "listbox");
    const method = form && (element.getAttribute("formmethod") ?? form.getAttribute("method") ?? (form.hasAttribute("action") ? "get" : ""));
    return {
      type: element.matches("input, button") ? element.type : "",
      name: element.getAttribute("name") ?? "",
      is_enabled: !element.matches(":disabled"),
      group: groups.indexOf(group),
      method: (method ?? "").toLowerCase(),
      submits: Boolean(form) && /^(submit|image)$/.test(element.type),
      waits: Boolean(group?.querySelector("button:disabled, [type=submit]:disabled")),
      picks,
      ...(picks || element.matches(`input, select, textarea, ${EDITOR}`) ? asField(element) : {}),
    };
  };

  const list = (linksOnly) => {
    const modal = document.querySelector(":modal"), groups = [], rows = new Map();
    const nameOf = (row) => rows.get(row) ?? rows.set(row, [...row.children].map(wordsOf).find(Boolean) ?? "").get(row);
    return all(document).filter((e) => (linksOnly ? isLink(e) : isListed(e, modal))).map((element) => {
      const row = element.closest("tbody > tr, [role=row]:not(:has([role=columnheader]))");
      const isAway = isLink(element) && !/^(#[^/!]*|#!|javascript:.*|)$/.test(element.getAttribute("href"));
      return {
        structure: structure(element),
        labels: labelsOf(element),
        tag: element.localName,
        role: element.role ?? "",
        href: isAway ? String(element.href) : "",
        is_shown: isUsable(element, modal),
        acts: element.matches("[data-method], [data-turbo-method], [data-confirm], [hx-delete], [hx-post]"),
        downloads: element.hasAttribute("download"),
        is_scripted: [...element.attributes].some(({ name }) => /^(on|data-|hx-|role|aria-(haspopup|controls))/.test(name)),
        in_footer: Boolean(element.closest("body > footer, [role=contentinfo], #footer")),
        in_chrome: Boolean(element.closest("nav, aside, body > header, #header, #sidebar, [role=banner], [role=navigation]")),
        row: row ? nameOf(row) : "",
        ...(linksOnly || isAway ? {} : asControl(element, groups)),
      };
    });
  };

  // A listed control, scrolled into view. One that is to be clicked must have nothing over it.
  const reach = ([verb, wanted, label, nth]) => {
    const modal = document.querySelector(":modal"), tag = wanted.match(/^[^<\s]*?(?=\d*[<\s])/)?.[0] ?? "";
    const isLike = (e) => e.localName.startsWith(tag) && structure(e) === wanted && isListed(e, modal);
    const element = all(document).filter((e) => isLike(e) && (labelsOf(e)[0] ?? "") === label)[nth];
    if (!element || element.matches(":disabled")) return null;
    if (verb !== "click") return element;
    const isHit = (block) => {
      element.scrollIntoView({ block, inline: "nearest", behavior: "instant" });
      const box = element.getClientRects()[0];
      const hit = box && element.getRootNode().elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
      return hit && (element.contains(hit) || hit.closest("label")?.control === element);
    };
    return isHit("nearest") || isHit("center") ? element : null;
  };

  const kept = (read) => {
    try {
      return read();
    } catch {
      return undefined; // a sandboxed page may not have its storage
    }
  };

  const look = (linksOnly) => ({
    controls: list(linksOnly),
    text: document.body?.innerText ?? "",
    headings: [...document.querySelectorAll("thead th, [role=columnheader], dt")].map(wordsOf),
    errors: errorsIn(document),
    stored: kept(() => ({ ...localStorage })),
    session: kept(() => JSON.stringify([sessionStorage, document.cookie])),
  });

  window[Symbol.for("simdom.controls")] = { controlOf, editorOf, isTyped, labelsOf, look, reach };
})();
