from django.urls import path

from antikva.exchange import download_views, text_views, upload_views

app_name = "exchange"
urlpatterns = [
    path("projects/<int:project_id>/upload/", upload_views.upload, name="upload"),
    path("projects/<int:project_id>/upload/part/", upload_views.part, name="part"),
    path("projects/<int:project_id>/upload/preview/", upload_views.show_previews, name="previews"),
    path("texts/<int:text_id>/correction/", text_views.correction, name="correction"),
    path("texts/<int:text_id>/images/", text_views.images, name="images"),
    path("texts/<int:text_id>/files/<int:file_id>/", download_views.source_file, name="source"),
    path("projects/<int:project_id>/download/", download_views.download, name="download"),
    path("exports/<int:export_id>/", download_views.export, name="export"),
    path("exports/<int:export_id>/file/", download_views.exported_file, name="file"),
]
