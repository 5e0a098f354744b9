def walk(page):
    page.locator("input").first.fill("admin")
    page.locator("input[type=password]").fill("plum-Harbor-71")
    page.get_by_role("button", name="Login").click()
