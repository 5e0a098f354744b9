"""Fills the site with invented articles, authors, users and redirects."""

import os

import django

django.setup()

from django.contrib.auth.models import Group, User
from harbor.models import Article, Author
from wagtail.contrib.redirects.models import Redirect
from wagtail.models import Page, Site

AUTHORS = """Ada Finch, Bruno Kestrel, Cora Lindqvist, Dev Marlow, Edith Noor, Felix Oakes, Greta Pell, Hugo Quill,
Ines Rowan, Jonas Sable, Kira Thorne, Leo Underhill, Mara Vance, Nils Wren, Opal Yarrow, Pavel Zeller, Rhea Alder,
Sami Birch, Tess Corbin, Uma Dunmore, Vito Ellery, Wanda Frost, Yusuf Gale, Zoe Hart"""
ARTICLES = """Lighthouse reopens, Ferry timetable, Market day moves, Regatta results, Seawall repairs, Library hours,
Oyster festival, Ferry fares frozen, School orchard, Night bus trial, Choir auditions, Beach clean"""
DRAFTS = {"Night bus trial", "Choir auditions"}


def items(text):
    return [item.strip() for item in text.split(",")]


def add(parent, title, author=None):
    page = Article(
        title=title,
        summary=f"All about: {title.lower()}.",
        author=author,
        body="<p>More from the quayside soon.</p>",
        owner=admin,
        live=False,
    )
    parent.add_child(instance=page)
    revision = page.save_revision(user=admin, log_action=True)
    if title not in DRAFTS:
        revision.publish(user=admin)
    page.refresh_from_db()
    return page


admin = User.objects.create_superuser("admin", "admin@example.com", "plum-Harbor-71")
authors = [
    Author.objects.create(name=name, email=f"{name.split()[0].lower()}@example.com")
    for name in items(AUTHORS)
]
for number, author in enumerate(authors[:12]):
    first, last = author.name.split()
    user = User.objects.create_user(first.lower(), author.email, first_name=first, last_name=last)
    user.groups.add(Group.objects.get(name="Editors" if number % 4 else "Moderators"))

Page.objects.get(depth=2).delete()
home = add(Page.get_first_root_node(), "Harbor Gazette")
Site.objects.create(
    hostname="127.0.0.1", port=os.environ["PORT"], root_page=home, is_default_site=True
)
for number, (title, author) in enumerate(zip(items(ARTICLES), authors), 1):
    Redirect.add_redirect(f"/story-{number:02}", add(home, title, author))
add(home, "Archive")
