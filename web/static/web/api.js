// The API's browsable page. A signed-in reader's trial requests go with their session.
const domNode = document.querySelector("#swagger-ui");

SwaggerUIBundle({
  domNode,
  url: domNode.dataset.schema,
  docExpansion: "none",
  defaultModelsExpandDepth: -1,
  validatorUrl: null,
  syntaxHighlight: false,
  requestInterceptor(request) {
    request.headers["X-CSRFToken"] = domNode.dataset.csrf;
    return request;
  },
});
