"""Real applications, set up with made-up data and run on loopback, for recreate.py."""

import base64
import hashlib
import itertools
import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

PACKAGES = ("django==5.2.*", "trac==1.6", "setuptools<80", "roundup==2.*")
PACKAGES += (
    "flask-admin==2.*",
    "flask-sqlalchemy==3.*",
    "sqlite-web==0.*",
    "optuna-dashboard==0.*",
)
USER, PASSWORD = "admin", "plum-Harbor-71"
PYTHON_DOCS = Path("/usr/share/doc/python3/html")
DOKUWIKI, MEDIAWIKI = Path("/usr/share/dokuwiki"), Path("/usr/share/mediawiki")

TITLES = [
    f"The {first} {second}"
    for first, second in itertools.product(
        ("Golden", "Paper", "Silent", "Winter", "Broken", "Distant"),
        ("Orchard", "Lantern", "River", "Garden", "Harbour", "Meadow", "Tower"),
    )
]
AUTHORS = [
    *(("Ada Brennan", "Ireland"), ("Kofi Mensah", "Ghana"), ("Yuki Tanabe", "Japan")),
    *(("Lars Eklund", "Sweden"), ("Priya Raman", "India"), ("Mei Lin", "Singapore")),
    *(("Nora Quill", "Ireland"), ("Omar Haddad", "Jordan")),
]
FAULTS = [
    f"{part} {fault}"
    for fault in ("is slow to load", "loses unsaved changes", "shows the wrong total")
    for part in ("Calendar", "Invoice", "Dashboard", "Exporter", "Scheduler", "Mailbox", "Gallery")
]
ANIMALS = "adder badger beaver curlew hare heron kestrel lynx marten newt otter puffin".split()
HABITATS = ("wetland", "woodland", "moorland", "estuary", "grassland")
ARTICLES = {
    name: f"The {name} lives in {HABITATS[n % 5]}.\n\nWe counted {n * 17 + 5} last year."
    for n, name in enumerate(ANIMALS)
}
MEDIAWIKI_PHP = ("sh", "-c", 'MW_CONFIG_FILE="$PWD/LocalSettings.php" exec php "$@"', "php")
REDMINE_DATABASE = "/var/lib/dbconfig-common/sqlite3/redmine/instances/default/redmine_default"
RAILS = (
    *("sh", "-c"),
    'export RAILS_ENV=production DATABASE_URL="sqlite3:$PWD/db" PIDFILE="$PWD/pid"'
    ' && cd /usr/share/redmine && exec ruby -I "$(dirname $(gem which webrick))" bin/rails "$@"',
    "rails",
)

DJANGO = {
    "settings.py": """
SECRET_KEY, DEBUG, ROOT_URLCONF, STATIC_URL = "only-for-loopback", True, "urls", "static/"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
APPS = "admin auth contenttypes sessions messages staticfiles".split()
INSTALLED_APPS = ["library", *(f"django.contrib.{name}" for name in APPS)]
MIDDLEWARE = [
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
]
TEMPLATES = [{
    "BACKEND": "django.template.backends.django.DjangoTemplates",
    "APP_DIRS": True,
    "OPTIONS": {"context_processors": [
        "django.template.context_processors.request",
        "django.contrib.auth.context_processors.auth",
        "django.contrib.messages.context_processors.messages",
    ]},
}]
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "db.sqlite3"}}
""",
    "urls.py": """
from django.contrib import admin
from django.urls import path
urlpatterns = [path("admin/", admin.site.urls)]
""",
    "library/__init__.py": "",
    "library/models.py": """
from django.db import models
class Author(models.Model):
    name = models.CharField(max_length=100)
    country = models.CharField(max_length=60)
    def __str__(self): return self.name
class Book(models.Model):
    title = models.CharField(max_length=200)
    author = models.ForeignKey(Author, on_delete=models.CASCADE)
    published = models.DateField()
    price = models.DecimalField(max_digits=6, decimal_places=2)
    in_print = models.BooleanField(default=True)
    summary = models.TextField(blank=True)
    def __str__(self): return self.title
""",
    "library/admin.py": """
from django.contrib import admin
from library.models import Author, Book
admin.site.register(Author, list_display=["name", "country"], search_fields=["name", "country"],
                    ordering=["name"])
admin.site.register(Book, list_display=["title", "author", "published", "price", "in_print"],
                    search_fields=["title"], list_filter=["in_print"])
""",
}
DJANGO_DATA = f"""
from django.contrib.auth.models import User
from library.models import Author, Book
User.objects.create_superuser({USER!r}, password={PASSWORD!r})
authors = [Author.objects.create(name=name, country=country) for name, country in {AUTHORS}]
for n, title in enumerate({TITLES}):
    Book.objects.create(title=title, author=authors[n * 5 % 8], price=8 + n * 7 % 23 + n % 4 / 4,
        published=f"{{1980 + n}}-{{n % 12 + 1}}-{{n % 27 + 1}}", in_print=n % 3 > 0,
        summary=f"Number {{n + 1}} in the series.")
"""
TRAC_DATA = f"""
from trac.env import Environment
from trac.ticket import Ticket
from trac.wiki import WikiPage
env = Environment("trac")
for n, summary in enumerate({FAULTS}):
    ticket = Ticket(env)
    ticket.populate(dict(summary=summary, reporter="maria", status="new",
        description=f"Seen {{n + 2}} times since the last release."))
    ticket.insert()
for name, text in [("WikiStart", "See ReleaseProcess, CodingStyle and OnCall."),
        ("ReleaseProcess", "Tag it on Monday."), ("CodingStyle", "Short lines."),
        ("OnCall", "The pager rotates each Monday.")]:
    page = WikiPage(env, name)
    page.text = f"= {{name}} =\\n{{text}}"
    page.save("maria", "")
"""
REDMINE_DATA = f"""
user = User.find_by_login({USER!r})
user.update!(password: {PASSWORD!r}, must_change_passwd: false)
project = Project.create!(name: "Lighthouse", identifier: "lighthouse")
{FAULTS}.each_with_index do |subject, n|
  Issue.create!(project: project, tracker: Tracker.first, author: user, subject: subject,
    description: "Seen #{{n + 2}} times since the last release.")
end
"""
ROUNDUP_DATA = f"""
import roundup.instance
db = roundup.instance.open("tracker").open("admin")
for n, title in enumerate({FAULTS}):
    db.issue.create(title=title, priority=str(n % 3 + 2))
db.commit()
"""


class App(NamedTuple):
    """`install` fills a folder, and `command` serves a copy of it on a port."""

    install: Callable[[Path, Path], None]
    command: Callable[[Path, int], list[object]]
    start: str = "/"


def _run(folder: Path, *command: object) -> None:
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "settings"}
    words = list(map(str, command))
    subprocess.run(words, cwd=folder, env=environment, check=True, stdout=subprocess.DEVNULL)


def _write(folder: Path, files: dict[str, str]) -> None:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def _django(folder: Path, programs: Path) -> None:
    _write(folder, DJANGO)
    _run(folder, programs / "python", "-m", "django", "migrate", "--run-syncdb")
    _run(folder, programs / "python", "-m", "django", "shell", "-c", DJANGO_DATA)


def _trac(folder: Path, programs: Path) -> None:
    _run(folder, programs / "trac-admin", "trac", "initenv", "Lighthouse", "sqlite:db/trac.db")
    _run(folder, programs / "python", "-c", TRAC_DATA)
    digest = base64.b64encode(hashlib.sha1(PASSWORD.encode()).digest()).decode()
    _write(folder, {"htpasswd": f"{USER}:{{SHA}}{digest}\n"})


def _dokuwiki(folder: Path, _: Path) -> None:
    for source, name in ((DOKUWIKI, "site"), ("/etc/dokuwiki", "conf")):
        shutil.copytree(source, folder / name, ignore_dangling_symlinks=True)
    for name in "attic cache index locks log media media_attic media_meta meta tmp".split():
        (folder / "data" / name).mkdir(parents=True)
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
    _write(folder, files)
    _run(folder, "env", f"PWD={folder}", "php", "site/bin/indexer.php", "-q")


def _mediawiki(folder: Path, _: Path) -> None:
    php, scripts = ("env", f"PWD={folder}", *MEDIAWIKI_PHP), MEDIAWIKI / "maintenance"
    place = ("--dbtype=sqlite", f"--dbpath={folder}", f"--confpath={folder}", "--scriptpath=")
    _run(folder, *php, scripts / "install.php", *place, f"--pass={PASSWORD}", "Handbook", USER)
    with (folder / "LocalSettings.php").open("a") as settings:
        settings.write("$wgServer = WebRequest::detectServer(); $wgPingback = false;\n")
        settings.write('$wgCacheDirectory = __DIR__ . "/cache"; $wgEnableEmail = false;\n')
    links = "".join(f"* [[{name.title()}]]\n" for name in ANIMALS)
    pages = {"pages/Main_Page.txt": f"{links}\nTo write: [[Stoat]], [[Wren]], [[Vole]]."}
    pages |= {f"pages/{name.title()}.txt": text for name, text in ARTICLES.items()}
    _write(folder, pages)
    _run(folder, *php, scripts / "importTextFiles.php", "--overwrite", *pages)
    _run(folder, *php, scripts / "runJobs.php")


def _redmine(folder: Path, _: Path) -> None:
    shutil.copy(REDMINE_DATABASE, folder / "db")
    _run(folder, *RAILS, "runner", REDMINE_DATA)


def _roundup(folder: Path, programs: Path) -> None:
    admin = (programs / "roundup-admin", "-i", "tracker")
    options = "tracker_web=http://127.0.0.1/tracker/,mail_domain=example.org,mail_host=127.0.0.1"
    _run(folder, *admin, "install", "classic", "sqlite", f"{options},mail_debug=mail.txt")
    _run(folder, *admin, "initialise", PASSWORD)
    _run(folder, programs / "python", "-c", ROUNDUP_DATA)


ROUNDUP_SERVER = """
import re, sys, pathlib
from wsgiref.simple_server import make_server
from roundup.cgi.wsgi_handler import RequestDispatcher
config = pathlib.Path("tracker/config.ini")
web = f"web = http://127.0.0.1:{sys.argv[1]}/"
config.write_text(re.sub("(?m)^web = .*", web, config.read_text()))
make_server("127.0.0.1", int(sys.argv[1]), RequestDispatcher("tracker")).serve_forever()
"""
FLASK_ADMIN = f"""
import sys, flask, flask_admin, flask_sqlalchemy
from flask_admin.contrib.sqla import ModelView
app = flask.Flask("stock", root_path=".")
app.config.update(SECRET_KEY="only-for-loopback", SQLALCHEMY_DATABASE_URI="sqlite://")
db = flask_sqlalchemy.SQLAlchemy(app)
class Sighting(db.Model):
    id = db.Column(db.Integer, primary_key=True)
    species = db.Column(db.String(60), nullable=False)
    habitat = db.Column(db.String(60))
    count = db.Column(db.Integer)
    remarks = db.Column(db.Text)
class Sightings(ModelView):
    can_view_details, column_searchable_list = True, ["species", "habitat"]
flask_admin.Admin(app, name="Survey").add_view(Sightings(Sighting, db.session))
with app.app_context():
    db.create_all()
    for n, name in enumerate({ANIMALS}):
        db.session.add(Sighting(species=name.title(), habitat={HABITATS}[n % 5], count=n * 17 + 5,
            remarks=f"Seen on walk {{n + 3}}."))
    db.session.commit()
app.run("127.0.0.1", int(sys.argv[1]), threaded=False)
"""
OPTUNA_DATA = f"""
import optuna
for n, name in enumerate({ANIMALS[:6]}):
    study = optuna.create_study(storage="sqlite:///db", study_name=f"{{name}}-census",
        direction=("minimize", "maximize")[n % 2], sampler=optuna.samplers.RandomSampler(n))
    study.optimize(lambda trial: trial.suggest_int("traps", 1, 40) * 3 % 17, n_trials=4)
"""
MAILPIT_DATA = f"""
import json, sys, urllib.request
for n, subject in enumerate({FAULTS[:14]}):
    name = {[name for name, _ in AUTHORS]}[n % 8]
    sender = dict(Name=name, Email=name.split()[0].lower() + "@example.org")
    message = dict(From=sender, To=[dict(Email="desk@example.org")], Subject=subject,
        Text=f"Seen {{n + 2}} times since the last release.", Tags=[{HABITATS}[n % 3]])
    urllib.request.urlopen(sys.argv[1] + "/api/v1/send", json.dumps(message).encode())
"""
SQLITE_DATA = f"""
import sqlite3
with sqlite3.connect("survey.db") as db:
    db.execute("create table author (id integer primary key, name text, country text)")
    db.executemany("insert into author (name, country) values (?, ?)", {AUTHORS})
    db.execute("create table sighting (id integer primary key, species text, count integer)")
    db.executemany("insert into sighting (species, count) values (?, ?)",
        [(name, n * 17 + 5) for n, name in enumerate({ANIMALS})])
"""


def _python(code: str) -> Callable[[Path, Path], None]:
    return lambda folder, programs: _run(folder, programs / "python", "-c", code)


def _mailpit(folder: Path, programs: Path) -> None:
    prefix = programs.parents[1] / "conda"
    if not prefix.exists():
        _run(folder, "micromamba", "create", "-y", "-p", prefix, "-c", "conda-forge", "mailpit")
    with _serving(APPS["mailpit"], folder, programs) as origin:
        _run(folder, programs / "python", "-c", MAILPIT_DATA, origin)


APPS = {
    "mailpit": App(
        _mailpit,
        lambda bin, port: [
            *(bin.parents[1] / "conda/bin/mailpit", "--database", "db", "--disable-version-check"),
            *("--listen", f"127.0.0.1:{port}", "--smtp", "127.0.0.1:0", "--smtp-disable-rdns"),
        ],
    ),
    "optuna": App(
        _python(OPTUNA_DATA),
        lambda bin, port: [
            bin / "optuna-dashboard",
            "sqlite:///db",
            "--host=127.0.0.1",
            "--port",
            port,
        ],
    ),
    "sqlite-web": App(
        _python(SQLITE_DATA),
        lambda bin, port: [bin / "sqlite_web", "--no-browser", "--port", port, "survey.db"],
    ),
    "django": App(
        _django,
        lambda bin, port: [bin / "python", "-m", "django", "runserver", "--noreload", port],
        "/admin/",
    ),
    "trac": App(
        _trac,
        lambda bin, port: [
            *(bin / "tracd", "-s", "-b", "127.0.0.1", "-p", port),
            *("--basic-auth", "*,htpasswd,Trac", "trac"),
        ],
    ),
    "python-doc": App(
        lambda *_: None,
        lambda bin, port: [
            *(bin / "python", "-m", "http.server", "-b", "127.0.0.1", "-d", PYTHON_DOCS, port)
        ],
    ),
    "dokuwiki": App(
        _dokuwiki,
        lambda _, port: [
            "php",
            "-d",
            "session.save_path=/tmp",
            "-S",
            f"127.0.0.1:{port}",
            "-t",
            "site",
        ],
        "/doku.php?id=start",
    ),
    "roundup": App(_roundup, lambda bin, port: [bin / "python", "-c", ROUNDUP_SERVER, port]),
    "mediawiki": App(
        _mediawiki,
        lambda _, port: [*MEDIAWIKI_PHP, "-S", f"127.0.0.1:{port}", "-t", MEDIAWIKI],
        "/index.php?title=Main_Page",
    ),
    "redmine": App(
        _redmine, lambda _, port: [*RAILS, "server", "-u", "webrick", "-b", "127.0.0.1", "-p", port]
    ),
    "flask-admin": App(
        lambda *_: None, lambda bin, port: [bin / "python", "-c", FLASK_ADMIN, port], "/admin/"
    ),
}


def _programs(work: Path) -> Path:
    if not (work / "venv").exists():
        _run(work, sys.executable, "-m", "venv", "venv")
        _run(work, work / "venv/bin/pip", "install", *PACKAGES)
    return work / "venv/bin"


@contextmanager
def running(name: str, work: Path) -> Iterator[str]:
    """Serve the application from its first data, and give its origin."""
    app, seed, copy = APPS[name], work / name / "seed", work / name / "running"
    programs = _programs(work)
    shutil.rmtree(copy, ignore_errors=True)
    if not seed.exists():
        copy.mkdir(parents=True)
        app.install(copy, programs)
        shutil.copytree(copy, seed)
    else:
        shutil.copytree(seed, copy)
    with _serving(app, copy, programs) as origin:
        yield origin


@contextmanager
def _serving(app: App, copy: Path, programs: Path) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "settings", "PWD": str(copy)}
    command = list(map(str, app.command(programs, port)))
    with (
        (copy.parent / "server.log").open("w") as log,
        subprocess.Popen(command, cwd=copy, env=environment, stdout=log, stderr=log) as server,
    ):
        try:
            while server.poll() is None:
                with socket.socket() as probe:
                    if not probe.connect_ex(("127.0.0.1", port)):
                        break
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()
