package course.notes;

import java.time.Clock;
import java.time.Duration;
import java.util.List;
import javax.sql.DataSource;
import lockstep.support.Form;
import lockstep.support.Routes;
import lockstep.support.WebApplication;
import lockstep.support.page.Link;
import lockstep.support.page.Notice;
import lockstep.support.page.Page;
import lockstep.support.page.Part;
import lockstep.support.page.PostForm;
import lockstep.support.page.Redirect;
import org.apache.commons.dbutils.QueryRunner;

public final class Notes implements WebApplication, AutoCloseable {
  @Override
  public void install(Routes routes, DataSource dataSource, Clock clock) {
    PostForm form = new PostForm("/append").text("text", "Text", "", 80).button("Append");
    routes.get("/", (request, response) -> new Page("Notes").add(form).send(request, response));
    routes.get(
        "/time",
        (request, response) ->
            new Page("Time").add(Part.text(clock.instant().toString())).send(request, response));
    String duringInstall = "install: " + hasModuleContextLoader();
    routes.get(
        "/loader",
        (request, response) ->
            new Page(duringInstall + ", request: " + hasModuleContextLoader())
                .send(request, response));
    routes.post(
        "/append",
        (request, response) -> {
          String text = Form.of(request).text("text", 80);
          NoteGateway.append(new QueryRunner(dataSource), text);
          Redirect.to("/").with(Notice.saved(text)).send(request, response);
        });
  }

  @Override
  public List<Link> panels() {
    return List.of(new Link("Time", "/time"));
  }

  @Override
  public List<Duration> clockSteps() {
    return List.of(Duration.ofMinutes(5));
  }

  @Override
  public void close() {
    System.setProperty("notes.closedCount", "" + (Integer.getInteger("notes.closedCount", 0) + 1));
  }

  private static boolean hasModuleContextLoader() {
    return Thread.currentThread().getContextClassLoader() == Notes.class.getClassLoader();
  }
}
