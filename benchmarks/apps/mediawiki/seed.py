from pathlib import Path

from invented import ANIMALS, ARTICLES

with Path("LocalSettings.php").open("a") as settings:
    settings.write("$wgServer = WebRequest::detectServer(); $wgPingback = false;\n")
    settings.write('$wgCacheDirectory = __DIR__ . "/cache"; $wgEnableEmail = false;\n')
links = "".join(f"* [[{name.title()}]]\n" for name in ANIMALS)
pages = {"Main_Page": f"{links}\nTo write: [[Stoat]], [[Wren]], [[Vole]]."}
Path("pages").mkdir()
for name, text in (pages | {name.title(): text for name, text in ARTICLES.items()}).items():
    Path("pages", f"{name}.txt").write_text(text)
