- page: cookie_banner.html
  click: button.accept-cookies
  do: cookies = "all"
- page: cookie_banner.html
  click: button.refuse-cookies
  do: cookies = "necessary"
