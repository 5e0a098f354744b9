// The page as HTML: with open shadow roots, rules that scripts inserted, and what fields now hold.
// `data-simdom` marks what is hidden, and a modal dialog. Every "<" before a letter starts an element,
// so an element is known by its number among those.
(() => {
  const VOID = /^(area|base|br|col|embed|frame|hr|img|input|link|meta|source|track|wbr)$/;
  const UNREAD = /^(noscript|template|iframe|noembed|noframes)$/;
  const BLOCKS = "div, p, ul, ol, dl, pre, table, form, section, h1, h2, h3, h4, h5, h6, hr, blockquote";
  const ROUTE = /^#!?\//;
  const escaped = (text) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

  // A pack's routes cannot read a fragment, so /app/#/items becomes /app/-/items.
  const address = (href) => {
    const url = URL.parse(href);
    if (!url || !ROUTE.test(url.hash)) return href;
    return `${url.origin}${url.pathname.replace(/\/$/, "")}/-/${url.hash.replace(ROUTE, "")}`;
  };

  // An empty comment before each tells them from a written stylesheet.
  const rules = (sheet) => [...(sheet?.cssRules ?? [])].map((rule) => `/**/${rule.cssText}\n`).join("");

  // An input event comes once its field has changed, so that field is written as it was last seen.
  const lastSeen = new WeakMap();
  let entered = null;
  const valueOf = (field, now, written) => {
    if (field !== entered) lastSeen.set(field, now);
    return lastSeen.get(field) ?? written;
  };

  // The numbers of a select's chosen options, or null if those are the ones that it was written with.
  const chosenIn = (select) => {
    const written = Math.max([...select.options].findLastIndex((option) => option.defaultSelected), 0);
    const chosen = valueOf(select, [...select.selectedOptions].map((option) => option.index), [written]);
    return select.multiple || chosen[0] !== written ? chosen : null;
  };

  let chosen = null; // in the select that is being written
  const attributes = (element) => {
    const given = new Map([...element.attributes].map(({ name, value }) => [name, value]));
    const flag = (name, isOn) => (isOn ? given.set(name, given.get(name) ?? "") : given.delete(name));
    const href = given.get("href"), tag = element.localName;
    given.delete("data-simdom");
    if (href && typeof element.href === "string") {
      const isMoved = ROUTE.test(location.hash) && href[0] !== "#";
      if (isMoved || address(element.href) !== element.href) given.set("href", address(element.href));
    }
    if (tag === "input" && /^(checkbox|radio)$/.test(element.type)) flag("checked", element.checked);
    else if (tag === "input" && !/^(password|file)$/.test(element.type)) {
      const value = valueOf(element, element.value, element.defaultValue);
      if (value !== element.defaultValue) given.set("value", value);
    } else if (tag === "select") chosen = chosenIn(element);
    else if (tag === "option" && chosen && element.closest("select")) flag("selected", chosen.includes(element.index));
    return given;
  };

  // A script can nest what a parser would part, as a link in a link. Such an element gives up its tag.
  const standIn = (element) => {
    const tag = element.localName;
    if (tag === "p" && element.querySelector(BLOCKS)) return ["div", "paragraph"];
    if (tag === "button" && element.parentElement?.closest("button")) return ["span", "button"];
    if (tag === "a" && element.parentElement?.closest("a")) return ["span", element.href ? "link" : ""];
    return [/^[a-z][\w:.-]*$/i.test(tag) ? tag : "span", ""];
  };

  const markup = (target, isEntered) => {
    entered = isEntered ? target : null;
    const parts = [document.doctype ? new XMLSerializer().serializeToString(document.doctype) : ""];
    let count = 0, number = -1;
    const open = (text) => (count++, parts.push(`<${text}>`));
    const css = (text) => parts.push(text.replaceAll("<", "\\3c "));
    const children = (parent, isHidden) => {
      let isAfterText = false;
      for (const child of parent.childNodes) {
        if (child.nodeType === Node.TEXT_NODE) parts.push(isAfterText ? "<!---->" : "", escaped(child.data));
        if (child.nodeType === Node.ELEMENT_NODE) write(child, isHidden);
        if (child.nodeType !== Node.COMMENT_NODE) isAfterText = child.nodeType === Node.TEXT_NODE;
      }
    };
    const write = (element, isInHidden) => {
      const [tag, role] = standIn(element);
      const given = attributes(element), style = isInHidden ? null : getComputedStyle(element);
      const isHidden = isInHidden || style.display === "none" || style.visibility !== "visible";
      if (role && !given.has("role")) given.set("role", role);
      if (isHidden && !isInHidden) given.set("data-simdom", "hidden");
      else if (tag === "dialog" && element.matches(":modal")) given.set("data-simdom", "modal");
      if (element === target) number = count;
      const pairs = [...given].filter(([name]) => !/[<>"'=/]/.test(name));
      open(tag + pairs.map(([name, value]) => ` ${name}="${escaped(value)}"`).join(""));
      if (VOID.test(tag)) return;
      if (element.shadowRoot) {
        open('template shadowrootmode="open"');
        children(element.shadowRoot, isHidden);
        parts.push("</template>");
      }
      if (tag === "pre" || tag === "textarea") parts.push("\n"); // a parser drops the first
      if (tag === "style") css(element.textContent.trim() ? element.textContent : rules(element.sheet));
      else if (tag === "script") parts.push(element.textContent.replaceAll("<", "\\u003c"));
      else if (tag === "textarea") parts.push(escaped(valueOf(element, element.value, element.defaultValue)));
      else if (!UNREAD.test(tag)) children(element, isHidden);
      for (const sheet of tag === "head" ? document.adoptedStyleSheets : [])
        open("style"), css(rules(sheet)), parts.push("</style>");
      parts.push(`</${tag}>`);
    };
    write(document.documentElement, false);
    return [parts.join(""), number];
  };

  window[Symbol.for("simdom.markup")] = { address, markup };
})();
