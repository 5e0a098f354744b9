"""A small Wagtail site whose data lives in the working folder."""

from pathlib import Path

DEBUG = True  # lets runserver serve the admin's static files
SECRET_KEY = "invented-data-only"
ROOT_URLCONF = "harbor.urls"
INSTALLED_APPS = [
    "harbor",
    *(
        f"wagtail.{app}"
        for app in "contrib.redirects sites users snippets documents images search admin".split()
    ),
    "wagtail",
    "taggit",
    "django_filters",
    *(f"django.contrib.{app}" for app in "auth contenttypes sessions messages staticfiles".split()),
]
MIDDLEWARE = [
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
DATABASES = {
    "default": {"ENGINE": "django.db.backends.sqlite3", "NAME": Path.cwd() / "site.sqlite3"}
}
MIGRATION_MODULES = {"harbor": "harbor_migrations"}  # generated while seeding
DEFAULT_AUTO_FIELD = "django.db.models.AutoField"
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
TIME_ZONE = "UTC"
STATIC_URL = "/static/"
MEDIA_ROOT = Path.cwd() / "media"
WAGTAIL_SITE_NAME = "Harbor Gazette"
WAGTAILADMIN_BASE_URL = "http://127.0.0.1"
WAGTAIL_ENABLE_UPDATE_CHECK = False
WAGTAIL_GRAVATAR_PROVIDER_URL = None
