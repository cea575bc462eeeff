"""The routes for jobs."""

from django.urls import path
from rest_framework.routers import SimpleRouter

from jobs import api, views

urlpatterns = [
    path("jobs/", views.job_list, name="jobs"),
    path("jobs/<int:pk>/", views.job_detail, name="job"),
    path("jobs/<int:pk>/cancel/", views.cancel_job, name="job-cancel"),
    path("jobs/<int:pk>/retry/", views.retry_job, name="job-retry"),
]
router = SimpleRouter()
router.register("jobs", api.JobViewSet, basename="api-job")
api_urlpatterns = router.urls
