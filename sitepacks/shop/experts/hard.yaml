# Each of these acts until all that it is given has been on screen.
read_orders:
  takes: {to_read: "list[orders]"}
  rules:
    - {click: a.to-order, where: o in to_read and not seen(o.sent_to)}
    - use: open_order
      when: not all(seen(o.sent_to) for o in to_read)
      with: {sought: next(o for o in to_read if not seen(o.sent_to))}

read_products:
  takes: {to_read: "list[products]"}
  rules:
    - use: find
      when: not all(seen(p.sku) for p in to_read)
      with: {item: next(p for p in to_read if not seen(p.sku))}

read_article:
  takes: {notice: articles}
  rules:
    - {use: open_article, when: not seen(notice.paragraphs)}

open_article:
  takes: {notice: articles}
  rules:
    - {use: dismiss_cookies}
    - {click: a.to-article, where: a == notice}
    - {goto: /help}

read_returns:
  takes: {sent_back: "list[returns]"}
  rules:
    - {use: open_returns, when: not all(seen(r.remedy) for r in sent_back), with: {person: "sent_back[0].user"}}

open_returns:
  takes: {person: users}
  rules:
    - {use: be_signed_in}
    - {click: 'a[href="/returns"]'}
    - {use: open_account}

open_reviews:
  takes: {item: products, words: text}
  rules:
    - {use: dismiss_cookies}
    - {use: next_page, when: 'visible("h1.reviews", product == item)'}
    - {click: a.to-reviews, where: product == item}
    - {click: a.item, where: p == item}
    - {form: form.search, values: {q: words}}
    - {goto: /}
