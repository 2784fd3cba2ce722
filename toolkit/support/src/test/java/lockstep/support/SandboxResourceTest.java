package lockstep.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.SQLException;
import lockstep.race.Outcome;
import lockstep.race.Scenario;
import lockstep.race.db.Schema;
import org.h2.jdbc.JdbcConnection;
import org.junit.jupiter.api.Test;

/** With this module on the class path, the explorer does not trust the code under test. */
class SandboxResourceTest {
  @Test
  void aConnectionCanNeitherCreateAFunctionNorBeUnwrapped() {
    Outcome outcome =
        Scenario.of(
                "sandbox",
                race -> {
                  race.schema(new Schema(""));
                  try (Connection connection = race.dataSource().getConnection()) {
                    assertThatThrownBy(() -> connection.unwrap(JdbcConnection.class))
                        .isInstanceOf(SQLException.class);
                    assertThatThrownBy(
                            () ->
                                connection
                                    .createStatement()
                                    .execute("CREATE ALIAS ROOT FOR 'java.lang.Math.sqrt'"))
                        .hasMessageContaining("Admin rights are required");
                  }
                  race.actor("Ada", () -> race.step("works"));
                })
            .play("A");

    assertThat(outcome.passed()).as("%s", outcome).isTrue();
  }
}
