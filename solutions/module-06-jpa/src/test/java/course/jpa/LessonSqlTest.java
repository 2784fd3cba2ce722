package course.jpa;

import static course.jpa.SampleRows.ADA;
import static course.jpa.SampleRows.ADAS_HOME;
import static course.jpa.SampleRows.BOOKS;
import static org.assertj.core.api.Assertions.assertThat;

import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.LockModeType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import lockstep.race.db.Database;
import lockstep.race.db.DatabaseEngine;
import lockstep.race.db.Schema;
import lockstep.race.jdbc.CallKind;
import lockstep.race.jdbc.Interceptor;
import lockstep.race.jdbc.JdbcCall;
import org.junit.jupiter.api.Test;

/** Tests that Hibernate issues every statement that the lesson quotes. */
class LessonSqlTest {
  private static final Path LESSON = Path.of("../../module-06-jpa/README.md");
  private static final Pattern QUOTED_SQL =
      Pattern.compile("`((?:select|insert|update|delete) [^`]+)`");

  private final List<String> statements = new ArrayList<>();

  @Test
  void hibernateIssuesEachQuotedStatement() throws SQLException, IOException {
    // The lesson shows the dialect of H2.
    try (Database db = Database.create(Schema.beside(getClass()), DatabaseEngine.H2);
        EntityManagerFactory factory =
            JpaApplication.createEntityManagerFactory(
                Interceptor.around(db.dataSource(), this::recordStatement),
                List.of(Person.class, Address.class, Budget.class))) {
      SampleRows.insertRows(db);
      factory.runInTransaction(LessonSqlTest::runExamples);
      factory.runInTransaction(manager -> manager.find(Person.class, ADA, LockModeType.OPTIMISTIC));
      factory.runInTransaction(
          manager -> manager.find(Person.class, ADA, LockModeType.OPTIMISTIC_FORCE_INCREMENT));
    }

    assertThat(QUOTED_SQL.matcher(Files.readString(LESSON)).results().map(match -> match.group(1)))
        .isNotEmpty()
        .allSatisfy(
            quoted -> {
              String regex = Pattern.quote(quoted).replace("...", "\\E.*\\Q");
              assertThat(statements).as(quoted).anyMatch(statement -> statement.matches(regex));
            });
  }

  private static void runExamples(EntityManager entityManager) {
    Person ada = entityManager.find(Person.class, ADA);
    ada.setVersion(204);
    ada.setName("Ada King");
    entityManager.remove(entityManager.find(Address.class, ADAS_HOME));
    entityManager.persist(new Address(ADA, "Summer", "Ashley Combe"));
    entityManager
        .createQuery("update Person p set p.department = 'Science' where p.department = 'Research'")
        .executeUpdate();
    entityManager.find(Budget.class, BOOKS, LockModeType.PESSIMISTIC_WRITE);
    entityManager.clear();
    entityManager.find(Budget.class, BOOKS);
    entityManager.find(Budget.class, BOOKS, LockModeType.PESSIMISTIC_WRITE);
    entityManager.getTransaction().setRollbackOnly();
  }

  private Object recordStatement(JdbcCall call) throws SQLException {
    if (call.kind() == CallKind.EXECUTE) {
      statements.add(call.text());
    }
    return call.proceed();
  }
}
