package lockstep.checks.allowlist;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Restricts the arguments through which JPA offers reflection. They must be constants, so that they
 * can be checked before the code runs, however the module configures Hibernate.
 */
final class JpaRules {
  static final String ENTITY_MANAGER = "jakarta/persistence/EntityManager";

  private static final Type CLASS_TYPE = Type.getType(Class.class);
  private static final Type STRING_TYPE = Type.getType(String.class);
  private static final Set<String> QUERY_METHODS =
      Set.of("createQuery", "createNativeQuery", "createNamedQuery");
  // Hibernate passes a row to a constructor of any other result class, such as PrintWriter(String).
  private static final Pattern RESULT_CLASS =
      Pattern.compile(
          "java\\.lang\\.(Object|String|Boolean|Byte|Character|Short|Integer|Long|Float|Double|Number)(\\[])?"
              + "|java\\.(math|time)\\.\\w+|java\\.sql\\.(Date|Time|Timestamp)"
              + "|java\\.util\\.(Date|List|Map|UUID)|jakarta\\.persistence\\.Tuple");
  // Hibernate can convert a string to a Class, and these would initialize it and read its fields.
  private static final Set<String> ENUM_METHODS =
      Set.of("getEnumConstants", "valueOf", "allOf", "noneOf", "<init>");
  private static final Set<String> ENUM_METHOD_OWNERS =
      Set.of("java.lang.Class", "java.lang.Enum", "java.util.EnumSet", "java.util.EnumMap");

  private final TypeRules rules;
  private final JpqlScanner jpqlScanner;
  private final Map<MethodNode, ConstantArguments> argumentsByMethod = new HashMap<>();

  /**
   * Creates the rules for one class.
   *
   * @param referenceListener receives the internal name of each module class that a query names
   */
  JpaRules(TypeRules rules, Consumer<String> referenceListener) {
    this.rules = rules;
    jpqlScanner = new JpqlScanner(rules, referenceListener);
  }

  /** Describes the disallowed arguments of one instruction of {@code method}. */
  Stream<String> findDisallowedArguments(
      String className, MethodNode method, AbstractInsnNode instruction) {
    if (instruction instanceof InvokeDynamicInsnNode link) {
      return Stream.of(link.bsmArgs)
          .flatMap(argument -> argument instanceof Handle handle ? Stream.of(handle) : Stream.of())
          .filter(handle -> needsConstants(handle.getOwner(), handle.getName(), handle.getDesc()))
          .map(handle -> "a method reference to " + handle.getName());
    }
    if (!(instruction instanceof MethodInsnNode call)
        || !needsConstants(call.owner, call.name, call.desc)) {
      return Stream.empty();
    }
    if (!ConstantArguments.canAnalyze(method)) {
      return Stream.of(call.name + " in a method that is too long to check (split the method)");
    }
    ConstantArguments arguments =
        argumentsByMethod.computeIfAbsent(method, key -> new ConstantArguments(className, method));
    List<Type> parameterTypes = List.of(Type.getArgumentTypes(call.desc));
    // Class.getEnumConstants has no parameter, and -1 selects the receiver.
    int classIndex = parameterTypes.indexOf(CLASS_TYPE);
    if (!isQueryMethod(call.owner, call.name)) {
      return arguments.findValues(call, classIndex).isPresent()
          ? Stream.empty()
          : Stream.of("an enum class that is not a class literal");
    }
    boolean jpql = call.name.equals("createQuery") && parameterTypes.contains(STRING_TYPE);
    return Stream.concat(
        jpql ? findDisallowedQueries(arguments.findValues(call, 0)) : Stream.empty(),
        classIndex < 0
            ? Stream.empty()
            : findDisallowedResultClasses(arguments.findValues(call, classIndex)));
  }

  private boolean needsConstants(String owner, String name, String descriptor) {
    return isQueryMethod(owner, name)
        || (ENUM_METHODS.contains(name)
            && (name.equals("getEnumConstants") || descriptor.startsWith("(Ljava/lang/Class;"))
            && rules.getSupertypes(owner).stream().anyMatch(ENUM_METHOD_OWNERS::contains));
  }

  private boolean isQueryMethod(String owner, String name) {
    return QUERY_METHODS.contains(name)
        && rules.getSupertypes(owner).contains(TypeRules.toBinaryName(ENTITY_MANAGER));
  }

  private Stream<String> findDisallowedQueries(Optional<List<Object>> queries) {
    if (queries.isEmpty()) {
      return Stream.of(
          "a query that is not a constant string (write it in the method that calls createQuery,"
              + " and pass values with setParameter)");
    }
    return queries.get().stream()
        .flatMap(query -> jpqlScanner.findDisallowedPart((String) query).stream());
  }

  private Stream<String> findDisallowedResultClasses(Optional<List<Object>> classLiterals) {
    if (classLiterals.isEmpty()) {
      return Stream.of("a result class that is not a class literal, such as Long.class");
    }
    return classLiterals.get().stream()
        .map(Type.class::cast)
        .filter(type -> !rules.isModuleClass(type.getInternalName()))
        .map(Type::getClassName)
        .filter(RESULT_CLASS.asMatchPredicate().negate())
        .map(name -> name + " as the result class of a query");
  }
}
