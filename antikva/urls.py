from django.contrib.auth.decorators import login_not_required
from django.urls import include, path
from django.views.i18n import set_language

from antikva import views

handler500 = views.server_error

urlpatterns = [
    path("healthz", views.healthz, name="healthz"),
    path("language/", login_not_required(set_language), name="set_language"),
    path("", include("antikva.projects.urls")),
    path("", include("antikva.jobs.urls")),
    path("", include("antikva.texts.urls")),
    path("", include("antikva.proofreading.urls")),
    path("", include("antikva.team.urls")),
    path("", include("antikva.learning.urls")),
    path("", include("antikva.exchange.urls")),
    path("", include("antikva.catalogue.urls")),
    path("", include("antikva.search.urls")),
    path("", include("antikva.composition.urls")),
    path("", include("antikva.dashboard.urls")),
    path("", include("antikva.wastebasket.urls")),
    path("", include("antikva.backups.urls")),
]
