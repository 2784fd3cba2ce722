package course.sign;

import java.time.Clock;
import java.util.Map;
import javax.sql.DataSource;
import lockstep.support.Routes;
import lockstep.support.WebApplication;
import lockstep.support.page.Page;
import lockstep.support.page.Templates;

public class Sign implements WebApplication {
  @Override
  public void install(Routes routes, DataSource dataSource, Clock clock) {
    Map<String, String> values = Map.of("text", new Label().text("Ada"));
    routes.get(
        "/",
        (request, response) ->
            new Page("Sign")
                .add(Templates.beside(Sign.class).part("sign.jte", values))
                .send(request, response));
  }
}
