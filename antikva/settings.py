"""One set of settings for a laptop and a server. docs/settings.md lists the variables."""

import os
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

import dj_database_url
from django.utils.csp import CSP

from antikva import home

PACKAGE = Path(__file__).resolve().parent
# A wheel carries the templates and static files inside the package.
ASSETS = PACKAGE / "assets" if (PACKAGE / "assets").is_dir() else PACKAGE.parent

ANTIKVA_URL = os.environ.get("ANTIKVA_URL", "").rstrip("/")
REDIS_URL = os.environ.get("REDIS_URL", "")
BROKER_FILE = home.folder() / "broker.sqlite3"
SECRET_KEY = home.secret_key()
DEBUG = False

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if ANTIKVA_URL:
    ALLOWED_HOSTS.append(urlsplit(ANTIKVA_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [ANTIKVA_URL]
IS_HTTPS = ANTIKVA_URL.startswith("https:")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = IS_HTTPS
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = IS_HTTPS
SECURE_HSTS_SECONDS = 180 * 24 * 3600 if IS_HTTPS else 0
# Cookies ignore the port, and other programs on localhost use the default names.
SESSION_COOKIE_NAME = "antikva_session"
CSRF_COOKIE_NAME = "antikva_csrf"
LANGUAGE_COOKIE_NAME = "antikva_language"
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
SECURE_CSP = {
    "default-src": [CSP.SELF],
    "base-uri": [CSP.NONE],
    "object-src": [CSP.NONE],
    "form-action": [CSP.SELF],
    "frame-ancestors": [CSP.NONE],
}

database = dict(
    dj_database_url.parse(os.environ["DATABASE_URL"])
    if os.environ.get("DATABASE_URL")
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": str(home.folder() / "antikva.sqlite3")}
) | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
if database["ENGINE"] == "django.db.backends.sqlite3":
    # Without IMMEDIATE, a transaction that reads and then writes fails instead of waiting.
    database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
else:
    # Only `prepared.cursor_for` prepares statements. Their plans are kept while a table grows, so
    # the planner is told to favour indexes.
    tuning = {"prepare_threshold": 2, "options": "-c random_page_cost=1.1"}
    database["OPTIONS"] = {**tuning, **database.get("OPTIONS", {})}  # type: ignore[dict-item]
DATABASES = {"default": database}

INSTALLED_APPS = [
    "antikva",
    "antikva.projects",
    "antikva.jobs",
    "antikva.texts",
    "antikva.proofreading",
    "antikva.team",
    "antikva.learning",
    "antikva.exchange",
    "antikva.catalogue",
    "antikva.search",
    "antikva.composition",
    "antikva.dashboard",
    "antikva.wastebasket",
    "antikva.backups",
    "axes",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.csp.ContentSecurityPolicyMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "antikva.projects.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "antikva.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.i18n", "django.templatetags.static"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True

SESSION_ENGINE = "antikva.logins"
AUTH_USER_MODEL = "projects.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword")
]
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "antikva.logins.Backend",
]
# A department shares one address, and anyone can type a colleague's name, so only both are locked.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 8
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_LOCKOUT_TEMPLATE = "429.html"
LOGIN_URL = LOGOUT_REDIRECT_URL = "projects:login"
LOGIN_REDIRECT_URL = "projects:home"

LANGUAGE_CODE = "en"
LANGUAGES = [("hu", "Magyar"), ("en", "English")]
FORMAT_MODULE_PATH = "antikva.locale"
TIME_ZONE = os.environ.get("ANTIKVA_TIME_ZONE", "Europe/Budapest")

# A pasted text of the largest size, which a browser sends at up to three bytes for each.
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 2**20
DATA_UPLOAD_MAX_NUMBER_FILES = 1000

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "timed": {
            "class": "antikva.logs.Formatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "timed"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {name: {"level": "ERROR"} for name in ("django", "axes", "waitress.queue")},
}
