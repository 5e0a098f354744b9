# Reaches the page of `item` through the search box.
find:
  takes: {item: products}
  rules:
    - {use: dismiss_cookies}
    - {click: a.item, where: p == item}
    - {form: form.search, values: {q: item.title}}
    - {goto: /}

# Reaches the page of `item` through its category, once the filters are as given. `brand_id` and `band_id` are 0
# for no filter, and `stocked` is 0 or 1.
browse:
  takes: {item: products, brand_id: int, band_id: int, stars: int, stocked: int, ordering: text}
  rules:
    - {use: dismiss_cookies}
    - click: a.item
      where: p == item
      when: >-
        visible("h1.category", category == item.category and page == 1 and sort == ordering
        and (0 if brand is None else brand.id) == brand_id and (0 if band is None else band.id) == band_id
        and rating == stars and in_stock == stocked)
    - form: form.filters
      when: visible("h1.category", category == item.category)
      values:
        brand: str(brand_id)
        band: str(band_id)
        rating: str(stars)
        sort: ordering
        in_stock: stocked == 1
    - {click: a.to-category, where: c == item.category}
    - {click: a.to-department, where: d == item.category.department}
    - {goto: /}
