"""The routes for signing in, users, groups, tokens and the audit trail."""

from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path
from rest_framework.routers import SimpleRouter

from accounts import views
from accounts.api.views import AuditViewSet, GroupViewSet, TokenViewSet, UserViewSet

urlpatterns = [
    path("login/", LoginView.as_view(template_name="accounts/login.html"), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("password/", views.PasswordChange.as_view(), name="password"),
    path("tokens/", views.token_list, name="tokens"),
    path("tokens/<int:pk>/revoke/", views.revoke_token, name="token-revoke"),
    path("users/", views.user_list, name="users"),
    path("users/new/", views.new_user, name="user-new"),
    path("users/sign-in/", views.set_sign_in, name="sign-in-policy"),
    path("users/<int:pk>/", views.edit_user, name="user"),
    path("users/<int:pk>/unlock/", views.unlock_user, name="user-unlock"),
    path("groups/new/", views.new_group, name="group-new"),
    path("groups/<int:pk>/", views.edit_group, name="group"),
    path("groups/<int:pk>/delete/", views.delete_group, name="group-delete"),
    path("audit/", views.audit_trail, name="audit"),
]
router = SimpleRouter()
router.register("users", UserViewSet, basename="api-user")
router.register("groups", GroupViewSet, basename="api-group")
router.register("tokens", TokenViewSet, basename="api-token")
router.register("audit", AuditViewSet, basename="api-audit")
api_urlpatterns = router.urls
