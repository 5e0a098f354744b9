dismiss_cookies:
  - {click: .cookie-banner button.refuse-cookies}
