#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Throng
{
    /// <summary>Finds the name that a misspelt one was meant to be.</summary>
    internal static class Suggestion
    {
        /// <summary>Returns a sentence to append to an error, or an empty text if no name is near.</summary>
        public static string For(string name, IEnumerable<string> known)
        {
            string? nearest = known.Where(other => Distance(name, other) <= (name.Length + 4) / 3)
                .OrderBy(other => Distance(name, other)).FirstOrDefault();
            return nearest == null ? "" : $" Did you mean '{nearest}'?";
        }

        /// <summary>Counts the letters to insert, delete or replace, ignoring case.</summary>
        private static int Distance(string a, string b)
        {
            int[] row = Enumerable.Range(0, b.Length + 1).ToArray();
            foreach (char letter in a)
            {
                int diagonal = row[0]++;
                for (int j = 1; j <= b.Length; j++)
                {
                    int replace = char.ToUpperInvariant(letter) == char.ToUpperInvariant(b[j - 1]) ? 0 : 1;
                    (diagonal, row[j]) = (row[j], Math.Min(diagonal + replace, Math.Min(row[j], row[j - 1]) + 1));
                }
            }
            return row[b.Length];
        }
    }
}
