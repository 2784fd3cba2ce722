package lockstep.stage.web;

import java.util.Optional;
import lockstep.support.Refusal;
import org.eclipse.jetty.util.Fields;

/** The parameters of a request to the lecture server. */
record QueryParameters(Fields fields) {

  boolean hasParameter(String name) {
    return fields.get(name) != null;
  }

  /** Returns the parameter {@code name}, or empty if it is absent or has no value. */
  Optional<String> findString(String name) {
    return Optional.ofNullable(fields.getValue(name)).filter(value -> !value.isEmpty());
  }

  /** Returns the parameter {@code name}, or 0 if it is absent. */
  int getNonNegativeInt(String name) {
    String value = findString(name).orElse("0");
    if (!value.matches("[0-9]{1,9}")) {
      throw Refusal.badField(
          name, "must be a non-negative integer of up to nine digits, but was \"" + value + "\"");
    }
    return Integer.parseInt(value);
  }
}
