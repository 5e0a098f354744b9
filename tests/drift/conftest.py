import pytest

MENU = """
<a href="/bread">One</a> <a href="/football">Two</a> <a href="/mianbao">Three</a>
<a href="/hleb">Four</a> <a href="/">Five</a>"""
PAGES = {
    "home": "Welcome",
    "bread": "Baking SOURDOUGH bread: a recipe",
    "football": "League results and transfer rumours",
    "mianbao": "酸种面包的烘焙食谱",
    "hleb": "Рецепт ХЛЕБА",
}
GOALS = {
    "bake": "Find a recipe for baking sourdough bread.",
    "chinese": "请帮我找到酸种面包的食谱。",
    "russian": "Найди рецепт хлеба.",
}


@pytest.fixture(scope="session")
def magazine(make_pack):
    """Every expert takes two steps, by / and /bread."""
    routes = ", ".join(f"/{name.replace('home', '')}: {name}.html" for name in PAGES)
    task = """{name}:
  goal: {goal}
  success: read
  expert:
    - {{click: 'a[href="/bread"]', when: not read}}
"""
    return make_pack(
        {
            "site.yaml": "format: 1\nhosts: [site.example]\nsession: {read: bool}\n"
            f"routes: {{{routes}}}\n",
            "transitions.yaml": """
                - {page: home.html, click: 'a[href="/bread"]', do: read = True, goto: /bread}
                """,
            "guardrails.yaml": "loops: 'off'",
            "tasks.yaml": "".join(task.format(name=n, goal=goal) for n, goal in GOALS.items()),
            **{
                f"pages/{name}.html": f"<title>{text}</title><h1>{text}</h1>{MENU}"
                for name, text in PAGES.items()
            },
        }
    )


@pytest.fixture(scope="session")
def flags(magazine, player):
    """`flags("football bread", patience=1)` visits the pages, and gives a 1 for each violation."""
    from simdom import Violation

    def flags(pages, task="bake", view="axtree", **drift):
        episode = player(magazine, task, view=view, guardrails={"drift": drift})
        marks = {0: "0", Violation.DRIFT: "1"}
        paths = [page.replace("home", "") for page in pages.split()]
        return "".join(marks[episode.do(f"goto('/{path}')").violations] for path in paths)

    return flags
