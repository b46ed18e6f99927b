"""Settings. The environment variables that change them are listed in docs/settings.md."""

import os
from pathlib import Path
from typing import Any

import dj_database_url
import django_stubs_ext
from csp.constants import NONE, SELF

from cardsite import datadir

# Lets annotations such as ModelAdmin[SavedGame] run.
django_stubs_ext.monkeypatch()

GAMES = ["games.poker", "games.yahtzee", "games.highcard"]

DATA_DIR = datadir.data_dir()
# Our matrices are small, and waking a pool of threads for each costs more than it saves.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("NUMBA_CACHE_DIR", str(datadir.kernel_cache(DATA_DIR)))

DEBUG = os.environ.get("CARDSITE_DEBUG") == "on"
SECRET_KEY = os.environ.get("CARDSITE_SECRET_KEY") or datadir.secret_key(DATA_DIR)
ALLOWED_HOSTS = [".localhost", *os.environ.get("CARDSITE_ALLOWED_HOSTS", "").replace(",", " ").split()]
BOT_MODULES = os.environ.get("CARDSITE_BOTS", "").replace(",", " ").split()
# Where other devices reach this server, for invitations. `serve` sets it.
NETWORK_ADDRESS = os.environ.get("_CARDSITE_NETWORK_ADDRESS", "")

INSTALLED_APPS = [
    "cardsite",
    "games.lobby",
    *GAMES,
    "whitenoise.runserver_nostatic",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
    "django_tasks",
    "django_tasks_db",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "cardsite.middleware.check_host",
    "cardsite.middleware.optional_final_slash",
    "cardsite.middleware.LimitBodies",
    "django.middleware.common.CommonMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "games.lobby.visitors.keep_cookie",
    "cardsite.errors.Refusals",
]

ROOT_URLCONF = "cardsite.urls"
WSGI_APPLICATION = "cardsite.wsgi.application"
APPEND_SLASH = False

DATABASES: dict[str, dict[str, Any]] = {
    "default": {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "cardsite.sqlite3"}
}
if _url := os.environ.get("DATABASE_URL"):
    DATABASES["default"] = dict(dj_database_url.parse(_url))
DATABASES["default"]["CONN_MAX_AGE"] = None
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # Without IMMEDIATE, a transaction that reads and then writes fails at once instead of waiting its turn.
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL",
    }
TASKS = {"default": {"BACKEND": "django_tasks_db.DatabaseBackend"}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# A wheel carries templates/ and static/ inside this package, where Django finds them unaided.
_PACKAGE = Path(__file__).resolve().parent
_CHECKOUT = [] if (_PACKAGE / "templates").is_dir() else [_PACKAGE.parent]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [root / "templates" for root in _CHECKOUT],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.contrib.humanize.templatetags.humanize",
                "django.templatetags.static",
                "games.lobby.templatetags.cards",
                "games.lobby.templatetags.controls",
                "games.lobby.templatetags.layout",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATIC_ROOT.mkdir(exist_ok=True)
STATICFILES_DIRS = [root / "static" for root in _CHECKOUT]
STORAGES = {"staticfiles": {"BACKEND": "cardsite.assets.Storage"}}
WHITENOISE_USE_FINDERS = True

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}
CSRF_COOKIE_HTTPONLY = True
CSRF_FAILURE_VIEW = "cardsite.errors.csrf_failure"
DATA_UPLOAD_MAX_MEMORY_SIZE = None  # Each route has its own limit, in `LimitBodies`.
DATA_UPLOAD_MAX_NUMBER_FILES = 500  # Each is held open, and a process may open only about a thousand.
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]

TIME_ZONE = "UTC"
USE_I18N = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # A refused request is the visitor's business, not the host's.
    "loggers": {"django": {"handlers": [], "level": "WARNING"}, "django.request": {"level": "ERROR"}},
}
