using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Throng.Tests
{
    /// <summary>Runs each public method of each class whose name ends in "Tests", or with the
    /// argument "layouts" prints those.</summary>
    internal static class Runner
    {
        public static void Expect(bool holds, [CallerLineNumber] int line = 0) => Equal(holds, true, line);

        public static void Equal<T>(T got, T wanted, [CallerLineNumber] int line = 0)
        {
            if (!EqualityComparer<T>.Default.Equals(got, wanted))
                throw new InvalidOperationException($"line {line}: got {got}, and not {wanted}");
        }

        public static void Lists<T>(IEnumerable<T> got, string wanted, [CallerLineNumber] int line = 0) =>
            Equal(string.Join(", ", got), wanted, line);

        public static T Throws<T>(Action call, string words, [CallerLineNumber] int line = 0)
            where T : Exception
        {
            try
            {
                call();
            }
            catch (T error) when (error.Message.Contains(words, StringComparison.Ordinal))
            {
                return error;
            }
            throw new InvalidOperationException($"line {line}: nothing was thrown");
        }

        public static Status Refused(Action call, string words, [CallerLineNumber] int line = 0) =>
            Throws<ThrongException>(call, words, line).Status;

        public static Position At(int x, int y = 0) => new(x, y);

        public static void Collect()
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }

        /// <summary>Returns the bytes that a call allocates once its lists have grown.</summary>
        public static long GarbageOf(Action call, int times = 100)
        {
            for (int i = 0; i < times; i++) call();
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int i = 0; i < times; i++) call();
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }

        private static int Main(string[] arguments)
        {
            if (arguments.Contains("layouts")) return Layouts.Print();
            MethodInfo[] tests = typeof(Runner).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static)).ToArray();
            int failures = tests.Count(Fails);
            Console.WriteLine($"{tests.Length - failures} of {tests.Length} passed");
            return failures == 0 && tests.Length != 0 ? 0 : 1;
        }

        private static bool Fails(MethodInfo test)
        {
            try
            {
                test.Invoke(null, null);
                return false;
            }
            catch (TargetInvocationException error)
            {
                Console.WriteLine($"{test.DeclaringType.Name}.{test.Name}: {error.InnerException}");
                return true;
            }
        }
    }
}
