package lockstep.race.internal.classloading;

import static lockstep.race.internal.classloading.HookInstructions.OBJECT;
import static lockstep.race.internal.classloading.HookInstructions.STRING;
import static lockstep.race.internal.classloading.HookInstructions.callHook;
import static lockstep.race.internal.classloading.HookInstructions.toList;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Surrounds one call into a library with hooks, and redirects it if it can block. */
record LibraryCallInstrumenter(MethodNode method, MethodInsnNode call, AccessSite site) {
  private static final String LOCKS_PACKAGE = "java/util/concurrent/locks/";
  private static final String TIMEOUT_PARAMETERS = "JLjava/util/concurrent/TimeUnit;)";
  private static final Pattern IMMUTABLE_TYPE =
      Pattern.compile(
          "java/lang/(String|Integer|Long|Boolean|Double|Character|Class|Enum)|java/math/.*|java/time/(?!Clock|InstantSource).*");
  private static final Pattern WAIT_QUEUE =
      Pattern.compile("java/util/concurrent/(Semaphore|CountDownLatch|\\w*Queue|\\w*Deque)");

  void instrument() {
    Type[] parameters = Type.getArgumentTypes(call.desc);
    boolean hasReceiver =
        call.getOpcode() != Opcodes.INVOKESTATIC
            && !call.name.equals("<init>")
            && !IMMUTABLE_TYPE.matcher(site.owner()).matches();
    // These can read the time, which the detection of polling loops must see.
    boolean readsClock = List.of("nanoTime", "currentTimeMillis", "now").contains(call.name);
    if (hasReceiver
        || readsClock
        || Arrays.stream(parameters).anyMatch(LibraryCallInstrumenter::canBeMutable)) {
      method.instructions.insertBefore(call, createBeforeHook(parameters, hasReceiver));
      method.instructions.insert(call, createAfterHook());
    }
    MethodInsnNode replacement =
        call.getOpcode() == Opcodes.INVOKESPECIAL ? null : findReplacement();
    if (replacement != null) {
      method.instructions.set(call, replacement);
    }
  }

  // The arguments are moved to unused local variables, to reach the receiver below them.
  private InsnList createBeforeHook(Type[] parameters, boolean hasReceiver) {
    boolean hasTimeout =
        call.desc.contains(TIMEOUT_PARAMETERS) && WAIT_QUEUE.matcher(site.owner()).matches();
    InsnList code = new InsnList();
    InsnList reload = new InsnList();
    List<@Nullable InsnList> arguments = new ArrayList<>();
    int slot = method.maxLocals;
    for (Type parameter : parameters) {
      code.insert(new VarInsnNode(parameter.getOpcode(Opcodes.ISTORE), slot));
      reload.add(new VarInsnNode(parameter.getOpcode(Opcodes.ILOAD), slot));
      if (hasTimeout && parameter.equals(Type.LONG_TYPE)) {
        reload.add(callHook("adjustTimeout", "(J)J"));
      }
      arguments.add(canBeMutable(parameter) ? toList(new VarInsnNode(Opcodes.ALOAD, slot)) : null);
      slot += parameter.getSize();
    }
    code.add(new InsnNode(hasReceiver ? Opcodes.DUP : Opcodes.ACONST_NULL));
    code.add(HookInstructions.createArray(arguments));
    code.add(new LdcInsnNode(site.encode()));
    code.add(callHook("beforeCall", "(" + OBJECT + "[" + OBJECT + STRING + ")V"));
    code.add(reload);
    return code;
  }

  private InsnList createAfterHook() {
    InsnList code =
        switch (Type.getReturnType(call.desc).getSort()) {
          case Type.OBJECT, Type.ARRAY -> toList(new InsnNode(Opcodes.DUP));
          case Type.BOOLEAN ->
              toList(new InsnNode(Opcodes.DUP), HookInstructions.box("Boolean", Type.BOOLEAN_TYPE));
          default -> toList(new InsnNode(Opcodes.ACONST_NULL));
        };
    code.add(
        toList(
            new LdcInsnNode(site.encode()), callHook("afterCall", "(" + OBJECT + STRING + ")V")));
    return code;
  }

  private @Nullable MethodInsnNode findReplacement() {
    String owner = site.owner();
    boolean isLock = owner.startsWith(LOCKS_PACKAGE) && owner.endsWith("Lock");
    boolean isCondition = owner.equals(LOCKS_PACKAGE + "Condition");
    return switch (call.name + call.desc) {
      case "wait()V", "wait(J)V" -> redirectTo("waitOnMonitor", "java/lang/Object");
      case "lock()V", "lockInterruptibly()V", "tryLock(" + TIMEOUT_PARAMETERS + "Z" ->
          isLock ? redirectTo(call.name, LOCKS_PACKAGE + "Lock") : null;
      case "await()V",
          "awaitUninterruptibly()V",
          "awaitNanos(J)J",
          "await(" + TIMEOUT_PARAMETERS + "Z" ->
          isCondition ? redirectTo(call.name, owner) : null;
      case "sleep(J)V", "sleep(Ljava/time/Duration;)V" ->
          switch (owner) {
            case "java/lang/Thread" -> callHook("sleep", call.desc);
            case "java/util/concurrent/TimeUnit" -> redirectTo("sleep", owner);
            default -> null;
          };
      default -> null;
    };
  }

  private MethodInsnNode redirectTo(String hookName, String receiverType) {
    return callHook(hookName, "(L" + receiverType + ";" + call.desc.substring(1));
  }

  private static boolean canBeMutable(Type type) {
    return type.getSort() == Type.ARRAY
        || (type.getSort() == Type.OBJECT
            && !IMMUTABLE_TYPE.matcher(type.getInternalName()).matches());
  }
}
