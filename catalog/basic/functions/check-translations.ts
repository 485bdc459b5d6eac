import type { Translated, Translations } from '../../../src/browser/labels.js';
import type { english } from './check-messages.js';

const translations: Translations<typeof english> = {
  vi: {
    required: 'Trường này là bắt buộc.',
    email: 'Hãy nhập địa chỉ email hợp lệ.',
    number: 'Hãy nhập một số.',
    minLength: 'Độ dài tối thiểu là {limit}.',
    maxLength: 'Độ dài tối đa là {limit}.',
    minValue: 'Giá trị tối thiểu là {limit}.',
    maxValue: 'Giá trị tối đa là {limit}.',
    unexplained: 'Có mục còn thiếu hoặc không hợp lệ.',
    tooLong: 'Nội dung quá dài.',
    format: 'Nội dung không đúng định dạng.',
  },
  'zh-Hans': {
    required: '此项为必填项。',
    email: '请输入有效的电子邮件地址。',
    number: '请输入数字。',
    minLength: '长度不能小于 {limit}。',
    maxLength: '长度不能大于 {limit}。',
    minValue: '数值不能小于 {limit}。',
    maxValue: '数值不能大于 {limit}。',
    unexplained: '有内容缺失或无效。',
    tooLong: '内容过长。',
    format: '格式不正确。',
  },
  'zh-Hant': {
    required: '此欄位為必填。',
    email: '請輸入有效的電子郵件地址。',
    number: '請輸入數字。',
    minLength: '長度不得小於 {limit}。',
    maxLength: '長度不得大於 {limit}。',
    minValue: '數值不得小於 {limit}。',
    maxValue: '數值不得大於 {limit}。',
    unexplained: '有內容缺漏或無效。',
    tooLong: '內容過長。',
    format: '格式不正確。',
  },
  ar: {
    required: 'هذا الحقل مطلوب.',
    email: 'أدخل عنوان بريد إلكتروني صالحًا.',
    number: 'أدخل رقمًا.',
    minLength: 'الحد الأدنى للطول هو {limit}.',
    maxLength: 'الحد الأقصى للطول هو {limit}.',
    minValue: 'أدنى قيمة هي {limit}.',
    maxValue: 'أقصى قيمة هي {limit}.',
    unexplained: 'هناك بيانات ناقصة أو غير صالحة.',
    tooLong: 'النص طويل جدًا.',
    format: 'التنسيق غير صحيح.',
  },
};

export function messagesFor(locale: string): typeof english | undefined {
  const { language, script } = new Intl.Locale(locale).maximize();
  return translations[(language === 'zh' ? `zh-${script}` : language) as Translated];
}
