from django.urls import path

from antikva.search import views
from antikva.search.analyses.views import analyses

app_name = "search"
urlpatterns = [
    path("projects/<int:project_id>/search/", views.concordance, name="concordance"),
    path("projects/<int:project_id>/search/variants/", views.variants, name="variants"),
    path("projects/<int:project_id>/search/frequencies/", views.frequencies, name="frequencies"),
    path("projects/<int:project_id>/search/glossary/", views.glossary, name="glossary"),
    path("projects/<int:project_id>/search/analyses/", analyses, name="analyses"),
]
