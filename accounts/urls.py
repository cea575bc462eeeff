from django.contrib.auth import views
from django.urls import URLPattern, path, reverse_lazy

urlpatterns = [
    path("login/", views.LoginView.as_view(template_name="accounts/login.html"), name="login"),
    path("logout/", views.LogoutView.as_view(), name="logout"),
    path(
        "password/",
        views.PasswordChangeView.as_view(
            template_name="accounts/password.html", success_url=reverse_lazy("search")
        ),
        name="password",
    ),
]
api_urlpatterns: list[URLPattern] = []
