from django.urls import path

from antikva.proofreading import views

app_name = "proofreading"
urlpatterns = [path("texts/<int:text_id>/", views.editor, name="editor")]
