from web.pages.organising import dashboard, imports, people, setup, trials

urlpatterns = [route for page in (setup, people, imports, dashboard, trials) for route in page.urlpatterns]
