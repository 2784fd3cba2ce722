package course.unitofwork;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;
import org.apache.commons.dbutils.QueryRunner;

/**
 * The Data Mapper for addresses. Every query creates new objects. Write through {@link Mappers}.
 */
final class AddressMapper {
  private AddressMapper() {}

  static List<Address> selectOf(DataSource source, long personId) throws SQLException {
    String sql = "SELECT * FROM address WHERE person_id = ? ORDER BY id";
    return new QueryRunner(source).query(sql, AddressMapper::readAddresses, personId);
  }

  static void insert(Connection connection, Address address) throws SQLException {
    new QueryRunner()
        .update(
            connection,
            "INSERT INTO address (id, version, person_id, label, street) VALUES (?, ?, ?, ?, ?)",
            address.getId(),
            address.getVersion(),
            address.getPersonId(),
            address.getLabel(),
            address.getStreet());
  }

  static int update(Connection connection, Address address) throws SQLException {
    String sql =
        """
        UPDATE address SET person_id = ?, street = ?, version = version + 1
        WHERE id = ? AND version = ?
        """;
    return new QueryRunner()
        .update(
            connection,
            sql,
            address.getPersonId(),
            address.getStreet(),
            address.getId(),
            address.getVersion());
  }

  private static List<Address> readAddresses(ResultSet rows) throws SQLException {
    List<Address> addresses = new ArrayList<>();
    while (rows.next()) {
      addresses.add(
          new Address(
              rows.getLong("id"),
              rows.getLong("version"),
              rows.getLong("person_id"),
              rows.getString("label"),
              rows.getString("street")));
    }
    return addresses;
  }
}
