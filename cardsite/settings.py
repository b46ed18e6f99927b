"""Settings. The environment variables that change them are listed in docs/settings.md."""

import os
from pathlib import Path

import django_stubs_ext
from csp.constants import NONE, SELF

from cardsite import datadir, environment, logs

# Lets annotations such as ModelAdmin[SavedGame] run.
django_stubs_ext.monkeypatch()

GAMES = ["games.poker", "games.yahtzee", "games.highcard"]

DATA_DIR = datadir.data_dir()
# Our matrices are small, and waking a pool of threads for each costs more than it saves.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("NUMBA_CACHE_DIR", str(datadir.kernel_cache(DATA_DIR)))

DEBUG = environment.switch("CARDSITE_DEBUG", usual=False)
SECRET_KEY = os.environ.get("CARDSITE_SECRET_KEY") or datadir.secret_key(DATA_DIR)
ALLOWED_HOSTS = [".localhost", *environment.words("CARDSITE_ALLOWED_HOSTS")]
BOT_MODULES = environment.words("CARDSITE_BOTS")
RATE_LIMITS = environment.switch("CARDSITE_RATE_LIMIT", usual=True)
SIGN_UP = environment.switch("CARDSITE_SIGN_UP", usual=True)
REQUIRE_SIGN_IN = environment.switch("CARDSITE_REQUIRE_SIGN_IN", usual=False)
LOG_REQUESTS = environment.switch("CARDSITE_LOG_REQUESTS", usual=False)
SOLVER_MEMORY = environment.number("CARDSITE_SOLVER_MB", usual=500) * 10**6
TRUSTED_PROXIES = environment.networks("CARDSITE_TRUSTED_PROXIES")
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
    "games.lobby.live.polls.answer_idle_polls",
    "cardsite.proxy.trust_proxies",
    "cardsite.logs.log_requests",
    "cardsite.middleware.allow_any_address",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "cardsite.middleware.optional_final_slash",
    "cardsite.middleware.CheckRequests",
    "django.middleware.common.CommonMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "games.lobby.accounts.visitors.know_visitors",
    "cardsite.access.RequireSignIn",
    "cardsite.middleware.RequireKernels",
    "cardsite.errors.Refusals",
]

ROOT_URLCONF = "cardsite.urls"
WSGI_APPLICATION = "cardsite.wsgi.application"
APPEND_SLASH = False

DATABASES = {"default": environment.database(DATA_DIR)}
# With no list of queues, any name will do: each worker has one of its own.
TASKS = {"default": {"BACKEND": "django_tasks_db.DatabaseBackend", "QUEUES": []}}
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
                "games.lobby.templatetags.live",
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
WHITENOISE_MIMETYPES = {".webmanifest": "application/manifest+json"}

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
DATA_UPLOAD_MAX_MEMORY_SIZE = None  # Each route has its own limit, in `CheckRequests`.
DATA_UPLOAD_MAX_NUMBER_FILES = 500  # Each is held open, and a process may open only about a thousand.
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

if TRUSTED_PROXIES:
    # `trust_proxies` drops this header from anybody else.
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = [r"^healthz/?$"]
    SECURE_HSTS_SECONDS = 365 * 86_400
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

AUTHENTICATION_BACKENDS = ["games.lobby.accounts.backend.Backend"]
LOGIN_URL, LOGIN_REDIRECT_URL = "sign-in", "home"
SESSION_COOKIE_AGE = 365 * 86_400
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]

TIME_ZONE = "UTC"
USE_I18N = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "line": {
            "()": "cardsite.logs.Discreet",
            "fmt": "{asctime} {levelname} {name}: {message}",
            "style": "{",
        }
    },
    "filters": {"outages": {"()": "django.utils.log.CallbackFilter", "callback": logs.not_an_outage}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "line", "filters": ["outages"]}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # A refused request is the visitor's business, not the host's.
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
        "django.security.DisallowedHost": {"level": "CRITICAL"},
        "cardsite": {"level": "INFO"},
    },
}
