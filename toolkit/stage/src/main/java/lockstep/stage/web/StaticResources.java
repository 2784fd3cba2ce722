package lockstep.stage.web;

import java.util.Map;
import lockstep.support.host.ClasspathResourceHandler;

/** The lecture page's style sheets and scripts, served from the class path. */
public final class StaticResources {
  private StaticResources() {}

  public static ClasspathResourceHandler createHandler() {
    return new ClasspathResourceHandler(
        StaticResources.class,
        Map.of(
            "/stage/htmx.js", "/META-INF/resources/webjars/htmx.org/2.0.8/dist/htmx.min.js",
            "/stage/stage.js", "stage.js",
            "/stage/panes.js", "panes.js",
            "/stage/events.js", "events.js",
            "/stage/layout.css", "layout.css",
            "/stage/content.css", "content.css"));
  }
}
