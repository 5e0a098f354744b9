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
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "db.sqlite3"}}
