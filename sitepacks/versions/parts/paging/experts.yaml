next_page:
  - {click: nav.paging a.next-page}
