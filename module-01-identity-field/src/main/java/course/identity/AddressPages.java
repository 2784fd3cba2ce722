package course.identity;

import static course.identity.Directory.MAX_TEXT_LENGTH;

import java.sql.ResultSet;
import java.sql.SQLException;
import javax.sql.DataSource;
import lockstep.support.Form;
import lockstep.support.Routes;
import lockstep.support.page.Link;
import lockstep.support.page.Notice;
import lockstep.support.page.Page;
import lockstep.support.page.PostForm;
import lockstep.support.page.Redirect;
import lockstep.support.page.Table;
import org.apache.commons.dbutils.QueryRunner;
import org.apache.commons.dbutils.handlers.ArrayListHandler;

/** Request handlers and pages for {@link AddressIds}. */
record AddressPages(DataSource database) {
  private static final String ADD_TITLE = "New address";

  void registerRoutes(Routes routes) {
    routes.get("/addresses", (request, response) -> createListPage().send(request, response));
    routes.get(
        "/addresses/add",
        (request, response) ->
            Directory.createPage(ADD_TITLE).add(createAddForm()).send(request, response));
    routes.post(
        "/addresses/add", new FormAction(ADD_TITLE, form -> createAddForm(), this::addAddress));
  }

  private Page createListPage() throws SQLException {
    Table table = new Table("Id", "Street");
    new QueryRunner(database)
        .query("SELECT id, street FROM address ORDER BY id", new ArrayListHandler())
        .forEach(table::row);
    return Directory.createPage("Addresses")
        .add(table)
        .add(new Link("New address", "/addresses/add"));
  }

  private PostForm createAddForm() throws SQLException {
    return new PostForm("/addresses/add")
        .hidden("id", new AddressIds(database).reserve())
        .text("street", "Street", "", MAX_TEXT_LENGTH)
        .button("Save")
        .link("Cancel", "/addresses");
  }

  private Redirect addAddress(Form form) throws SQLException {
    long id = form.number("id");
    String street = form.text("street", MAX_TEXT_LENGTH);
    QueryRunner sql = new QueryRunner(database);
    try {
      sql.update("INSERT INTO address (id, street) VALUES (?, ?)", id, street);
    } catch (SQLException e) {
      // The same id with the same street is this form, submitted again, so it has been saved.
      String query = "SELECT id FROM address WHERE id = ? AND street = ?";
      if (!SqlErrors.isDuplicateKey(e) || !sql.query(query, ResultSet::next, id, street)) {
        throw e;
      }
    }
    return Redirect.to("/addresses").with(Notice.saved(street));
  }
}
