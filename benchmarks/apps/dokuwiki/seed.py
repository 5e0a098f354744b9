import hashlib
import shutil
from pathlib import Path

from invented import ANIMALS, ARTICLES, PASSWORD, USER

for source, name in (("/usr/share/dokuwiki", "site"), ("/etc/dokuwiki", "conf")):
    shutil.copytree(source, name, ignore_dangling_symlinks=True)
for name in "attic cache index locks log media media_attic media_meta meta pages tmp".split():
    Path("data", name).mkdir(parents=True)
links = "".join(f"  * [[{name}]]\n" for name in ANIMALS)
start = f"====== Field Handbook ======\n\n{links}\nTo write: [[stoat]], [[wren]], [[vole]].\n"
settings = '$conf["savedir"] = getenv("PWD") . "/data"; $conf["useacl"] = 1;'
digest = hashlib.md5(PASSWORD.encode()).hexdigest()
files = {
    "site/inc/preload.php": '<?php define("DOKU_CONF", getenv("PWD") . "/conf/");',
    "conf/local.php": f'<?php {settings} $conf["updatecheck"] = $conf["dnslookups"] = 0;',
    "conf/acl.auth.php": "*\t@ALL\t1\n*\t@user\t8\n",
    "conf/users.auth.php": f"{USER}:{digest}:Maria Lopez:maria@example.org:user\n",
    "data/pages/start.txt": start,
}
for name, text in ARTICLES.items():
    files[f"data/pages/{name}.txt"] = f"====== {name.title()} ======\n\n{text}\n"
for name, text in files.items():
    Path(name).write_text(text)
