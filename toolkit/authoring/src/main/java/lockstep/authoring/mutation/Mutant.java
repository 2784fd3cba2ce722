package lockstep.authoring.mutation;

/**
 * A solution file with one small change.
 *
 * @param path the path of the file, relative to the module directory
 * @param line the line of the solution at which the change starts
 * @param source the complete text of the changed file
 */
public record Mutant(MutantKey key, String path, int line, String source) {}
