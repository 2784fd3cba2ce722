package lockstep.race.internal.serial;

import java.util.Set;

/**
 * The differences between two final states that do not count.
 *
 * @param initialState its keys are compared by value; any other generated key by its row
 * @param ignoredColumns each in the form {@code table.column}
 * @param varyingColumns the columns whose times and UUIDs differ when an order is repeated
 * @param varyingResults the indexes of the actors whose results have such values
 */
record ComparisonRules(
    FinalState initialState,
    Set<String> ignoredColumns,
    Set<String> varyingColumns,
    Set<Integer> varyingResults) {}
