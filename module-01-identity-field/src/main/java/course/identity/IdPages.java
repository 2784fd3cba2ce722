package course.identity;

import jakarta.servlet.http.HttpServletRequest;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.sql.DataSource;
import lockstep.support.Routes;
import lockstep.support.page.Notice;
import lockstep.support.page.Page;
import lockstep.support.page.Part;
import lockstep.support.page.PostForm;
import lockstep.support.page.Redirect;

/** A page on which each user simulates a server with a separate {@link IdGenerator}. */
final class IdPages {
  private static final int BLOCK_SIZE = 3;

  private final Map<String, IdGenerator> generatorsByUser = new ConcurrentHashMap<>();
  private final KeyTable keyTable;

  IdPages(DataSource database) {
    this.keyTable = new KeyTable(database);
  }

  void registerRoutes(Routes routes) {
    routes.get("/ids", (request, response) -> createIdPage().send(request, response));
    routes.post(
        "/ids/invoice",
        (request, response) -> allocateId("invoice", request).send(request, response));
    routes.post(
        "/ids/parcel",
        (request, response) -> allocateId("parcel", request).send(request, response));
    routes.post(
        "/ids/restart", (request, response) -> discardGenerator(request).send(request, response));
  }

  private static Page createIdPage() {
    return Directory.createPage("Ids")
        .add(Part.text("You are a server that reserves " + BLOCK_SIZE + " ids at a time."))
        .add(
            new PostForm("/ids/invoice")
                .button("Next invoice")
                .button("Next parcel", "/ids/parcel")
                .button("Restart", "/ids/restart"));
  }

  private Redirect allocateId(String table, HttpServletRequest request) throws SQLException {
    IdGenerator generator =
        generatorsByUser.computeIfAbsent(
            request.getRemoteUser(),
            user -> new IdGenerator(keyTable, BLOCK_SIZE, IdSpace.PER_TABLE));
    long id = generator.next(table);
    return Redirect.to("/ids").with(Notice.info("The new " + table + " gets the id " + id + "."));
  }

  private Redirect discardGenerator(HttpServletRequest request) {
    generatorsByUser.remove(request.getRemoteUser());
    return Redirect.to("/ids").with(Notice.info("This server has discarded its blocks."));
  }
}
